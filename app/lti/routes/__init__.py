"""The URLs that a platform sends browsers to, and a class's page about its platform."""
