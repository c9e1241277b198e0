"""Messages of Django and DRF that they leave untranslated in one of the site's languages.

Listed here, they enter the site's catalogues, which go before the libraries' own.
"""

from django.utils.translation import gettext_noop

gettext_noop("%(model)s instance with %(field)s %(value)r is not a valid choice.")
gettext_noop("After you’ve created a user, you’ll be able to edit more user options.")
gettext_noop("Conflicting form data submitted. Please try again.")
gettext_noop("Disable password-based authentication")
gettext_noop("Disabled")
gettext_noop("Enable password-based authentication")
gettext_noop("Enable password-based authentication for this user by setting a password.")
gettext_noop("Enabled")
gettext_noop("Password-based authentication")
gettext_noop("Password-based authentication was disabled.")
gettext_noop("Raw passwords are not stored, so there is no way to see the user’s password.")
gettext_noop("Reset password")
gettext_noop("Set password")
gettext_noop("Set password: %s")
gettext_noop("Surrogate characters are not allowed: U+{code_point:X}.")
gettext_noop(
    "This action will <strong>enable</strong> password-based authentication for this user."
)
gettext_noop(
    "Whether the user will be able to authenticate using a password or not. If disabled, they "
    "may still be able to authenticate using other backends, such as Single Sign-On or LDAP."
)
