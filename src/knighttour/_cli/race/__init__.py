"""What `knighttour compare` prints and draws."""
