JULIASCOPE_KERNEL(mine, "mine", one_per_pixel, 256, 1, own_rounding, "My kernel.")
JULIASCOPE_KERNEL(mine_exact, "mine-exact", one_per_pixel, 256, 1, exact, "My exact kernel.")
