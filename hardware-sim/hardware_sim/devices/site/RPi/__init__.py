"""Put on a process's path by the simulator, in place of the real RPi package."""
