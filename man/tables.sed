# lowdown gives all columns of a table the same narrow width, and pads them. In a table of up to
# four columns this gives the spare room to those after the first, and spreads no words apart.
/^\.TS$/,/^T\{$/ {
  s/ expand//
  /^\w+( \w+){1,3}\.?$/ s/ \w+/&x/g
}
/^\.TS$/ i .na
/^\.TE$/ a .ad
