from hardware_sim.devices.gpio import *  # noqa: F403
