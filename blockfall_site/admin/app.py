from django.contrib.admin.apps import AdminConfig


class AdminApp(AdminConfig):
    default_site = "blockfall_site.admin.site.AdminSite"
