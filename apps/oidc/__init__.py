"""Sign-in through an OpenID Connect provider, and the choice of allowing no other way in."""
