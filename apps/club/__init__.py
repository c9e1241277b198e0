"""What an admin has made the site their own with: its name, logo and notice."""
