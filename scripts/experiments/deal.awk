# Deals documents out to folds 1 to `folds`, and prints those that are in `fold`
# (held=1) or those that are not (held=0). Each round of the deal starts at a
# random fold. The generator is Park and Miller's, since rand() differs between awks.
(NR - 1) % folds == 0 { random = (NR == 1 ? seed + 1 : random) * 16807 % 2147483647 }
((NR + random) % folds + 1 == fold) == held
