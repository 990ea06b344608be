# Django has this right, but would come to our Spanish before its own Mexican.
THOUSAND_SEPARATOR = ","
