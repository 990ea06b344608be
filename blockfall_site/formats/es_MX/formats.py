# Django has this right, but would find our `es` formats before its own `es_MX`.
THOUSAND_SEPARATOR = ","
