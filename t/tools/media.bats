#!/usr/bin/env bats
# read_file on images, PDFs and notebooks.
load ../lib/common
load ../lib/tools
load ../lib/limits

# pdf PAGES: page N says "This is page N". Poppler rebuilds the missing table of offsets.
pdf() {
  local page kids=
  echo '%PDF-1.4'
  for ((page = 1; page <= $1; page++)); do
    kids+="${page}0 0 R "
    echo "${page}0 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents ${page}1 0 R
      /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj"
    printf '%s1 0 obj <</Length 46>>\nstream\n%-46s\nendstream endobj\n' "$page" "BT /F 12 Tf 9 99 Td (This is page $page) Tj ET"
  done
  echo "1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj"
  echo "2 0 obj <</Type/Pages/Count $1/Kids[$kids]>> endobj"
  printf 'trailer <</Root 1 0 R>>\n%%%%EOF\n'
}

@test "an image comes whole, with the type that its bytes have" {
  local start type
  while read -r type start; do
    { printf %b "$start" && seq 1000; } >picture.png
    run -0 tool_records read_file '{"path":"picture.png"}'
    check ".[0].images | map(.media_type) == [\"image/$type\"]"
    jq -r '.images[0].data' <<<"$output" | base64 -d | cmp - picture.png
  done <<'END'
png \x89PNG\r\n\x1a\n
jpeg \xff\xd8\xff\xe0
gif GIF89a
webp RIFF\0\0\0\0WEBP
END
}

@test "a text with an image's name is text, and an image past the limit is refused" {
  capped
  echo "a pointer to the real file" >large.png
  run -0 tool read_file '{"path":"large.png"}'
  has "$output" "a pointer"

  printf GIF89a >large.gif
  truncate -s 3932161 large.gif
  run -1 tool read_file '{"path":"large.gif"}'
  has "$output" "read a smaller copy"
}

@test "a PDF of up to ten pages comes whole" {
  capped
  pdf 10 >short.pdf
  pdf 11 >long.pdf

  run -0 tool_records read_file '{"path":"short.pdf"}'
  check '.[0].images[0].media_type == "application/pdf"'
  run -1 tool read_file '{"path":"long.pdf"}'
  has "$output" "has 11 pages"
}

@test "pages gives the text of up to twenty pages of a PDF" {
  capped
  pdf 25 >book.pdf

  run -0 tool read_file '{"path":"book.pdf","pages":"2-3"}'
  same "$output" $'--- Page 2 ---\nThis is page 2\n\n--- Page 3 ---\nThis is page 3'
  run -0 tool read_file '{"path":"book.pdf","pages":"6-"}'
  has "$output" "This is page 25"
  run -0 tool read_file '{"path":"book.pdf","pages":"7"}'
  same "$output" $'--- Page 7 ---\nThis is page 7'
  local pages
  for pages in 5- 1-21 0 3-2 x 26; do
    run -1 tool read_file "{\"path\":\"book.pdf\",\"pages\":\"$pages\"}"
  done
  PATH=$TMP run -1 tool_records read_file '{"path":"book.pdf","pages":"1"}'
  has "$output" poppler-utils
}

@test "a notebook shows its cells, outputs and plots, and can then be edited" {
  with_state
  cat >n.ipynb <<'END'
{"cells":[{"cell_type":"markdown","source":"# Title"},
 {"cell_type":"code","id":"ab","source":["x = 1\n","plot(x)"],"outputs":[
  {"output_type":"stream","text":["done\n"]},
  {"output_type":"display_data","data":{"text/plain":"<Figure>","image/png":"iVBO\nRw==\n"}},
  {"output_type":"error","ename":"KeyError","evalue":"k","traceback":["\u001b[31mline 2\u001b[0m"]}]}]}
END

  run -0 tool_records read_file '{"path":"n.ipynb"}'

  check '.[0].images == [{media_type: "image/png", data: "iVBORw=="}]'
  same "$(jq -r .content <<<"$output" | tr '\n' ' ')" \
    '<cell id="cell-0" type="markdown"> # Title </cell> <cell id="ab" type="code"> x = 1 plot(x) </cell> <output> done </output> <output> <Figure> [image 1] </output> <output> KeyError: k line 2 </output> '
  tool edit_file '{"path":"n.ipynb","old_string":"x = 1","new_string":"x = 2"}'
}

@test "a broken notebook is an error, and can be read as text" {
  echo '{"cells":[' >n.ipynb

  run -1 tool read_file '{"path":"n.ipynb"}'
  has "$output" "is no notebook"
  run -0 tool read_file '{"path":"n.ipynb","offset":1}'
  has "$output" '{"cells":['
}

@test "limit: a notebook" {
  capped
  truncate -s $(((16 << 20) + 1)) a.ipynb
  refuses 1 "16 MiB" use read_file '{path: "a.ipynb"}'
  jq -n '{cells: [range(11) | {cell_type: "code", source: ("x" * 9100)}]}' >a.ipynb
  refuses 1 "have more than" use read_file '{path: "a.ipynb"}'

  jq -n '{cells: [{cell_type: "code", source: "", outputs: [{output_type: "stream", text: ("x" * 10001)},
    (range(9) | {output_type: "display_data", data: {"image/png": "iVBORw0KGgoAAAAA"}})]}]}' >a.ipynb
  run -0 "$BUILD/libexec/raider/raider-tool-read_file" <<<'{"path":"a.ipynb"}'
  check '.[0] | (.images | length == 8) and (.content | test("truncated"))'
}

@test "limit: the text of a PDF" {
  capped
  # A stand-in, since the spacing of the real one differs from release to release.
  executable "$TMP/bin/pdftotext" <<<$'#!/bin/sh\ncat text; printf "\\f"'
  PATH=$TMP/bin:$PATH
  echo %PDF-1.4 >a.pdf

  bytes 99999 >text
  refuses 0 "Page 1" tool read_file '{"path":"a.pdf","pages":"1"}'
  printf x >>text
  refuses 1 "too much at once" tool read_file '{"path":"a.pdf","pages":"1"}'
}
