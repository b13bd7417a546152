package Tax;
use strict;

sub calc_tax {
    my ($net) = @_;
    return $net * 0.2;
}

1;
