"""Real nodes, with real cryptography, on a simulated network and simulated disks. One seed fixes a whole run."""
