# fits_schema NAME [FILE...]: every JSON value in $output, or in the files, fits
# share/schema/NAME.json, and there is at least one. NAME:PART is an entry of that file's $defs.
#
#   events  journal  journal:status  stream  stream:document  tool  tool:context  tool:record
#   engine:input  engine:output  supervise:input  supervise:output  rpc:input  rpc:output
#   checkpoint:input  checkpoint:output
fits_schema() {
  if (($# > 1)); then cat "${@:2}"; else printf '%s\n' "${output?}"; fi |
    /usr/bin/python3 "${REPO?}/t/lib/schema.py" "$REPO/share/schema" "$1"
}
