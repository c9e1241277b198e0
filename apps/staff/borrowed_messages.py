"""Messages of Django, allauth and DRF that the site translates for itself.

Listed here, they enter the site's catalogues, which go before the libraries' own.
"""

from django.utils.translation import gettext_noop, ngettext_lazy

# Left untranslated in one of the site's languages.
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

# Their Spanish is formal, and the site's is not.
gettext_noop("Do you really want to remove the selected email address?")
gettext_noop("Forgot your password?")
gettext_noop("In case you forgot, your username is %(username)s.")
gettext_noop("Please Confirm Your Email Address")
gettext_noop(
    'Please confirm that <a href="mailto:%(email)s">%(email)s</a> is an email address for user '
    "%(user_display)s."
)
gettext_noop("Please type your current password.")
gettext_noop("Successfully signed in as %(name)s.")
gettext_noop("The email address and/or password you specified are not correct.")
gettext_noop("The following email addresses are associated with your account:")
gettext_noop("The username and/or password you specified are not correct.")
gettext_noop("Too many failed login attempts. Try again later.")
gettext_noop("You have confirmed %(email)s.")
gettext_noop("You have signed out.")
gettext_noop("You must type the same password each time.")
gettext_noop(
    "You're receiving this email because you or someone else has requested a password reset for "
    "your user account.\nIt can be safely ignored if you did not request a password reset. "
    "Click the link below to reset your password."
)
gettext_noop("Your password can’t be a commonly used password.")
ngettext_lazy(
    "Your password must contain at least %(min_length)d character.",
    "Your password must contain at least %(min_length)d characters.",
    "min_length",
)
