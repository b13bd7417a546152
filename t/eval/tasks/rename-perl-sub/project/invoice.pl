use strict;
use lib ".";
use Tax;

print Tax::calc_tax(50), "\n";
