from django.contrib.auth.views import LogoutView
from django.urls import path

from games.accounts import views

urlpatterns = [
    path("signup/", views.sign_up, name="signup"),
    path("login/", views.SignInView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.ChangePasswordView.as_view(), name="password"),
    path("delete/", views.delete_account, name="delete-account"),
    path("guest-rounds/", views.claim_guest_sessions, name="claim-guest-rounds"),
    path("setup/<token>/", views.create_first_admin, name="first-admin"),
]
