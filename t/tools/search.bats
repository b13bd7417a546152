#!/usr/bin/env bats
# glob and grep.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/tools
load ../lib/faults
load ../lib/limits

# files PATH...: each holds the line "hit".
files() {
  for path; do
    mkdir -p "$(dirname "$path")"
    echo hit >"$path"
  done
  touch -d 2020-01-01 "$@"
}

content() { tool grep "{$1}"; }
names() { tool grep "{\"output_mode\":\"files_with_matches\",$1}"; }

@test "glob matches whole paths below its directory, newest first" {
  files a.c b.h .c.c src/d.c src/deep/e.c
  touch src/d.c
  run -0 tool glob '{"pattern":"*.c"}'
  same "$output" $'.c.c\na.c'
  run -0 tool glob '{"pattern":"**/[a-e].{c,h}"}'
  same "$output" $'src/d.c\na.c\nb.h\nsrc/deep/e.c'
  run -0 tool glob '{"pattern":"*/?.c","path":"src"}'
  same "$output" src/deep/e.c
  run -0 tool glob '{"pattern":"*.rs"}'
  same "$output" "No matches."
  run -1 tool glob '{"pattern":"../*"}'
  run -1 tool glob '{"pattern":"*","path":"gone"}'
}

@test "glob stops at 250 files and gives the total" {
  capped
  touch f{1..300}
  run -0 tool glob '{"pattern":"*"}'
  same "${#lines[@]}" 251
  has "${lines[-1]}" "250 of 300 files"
}

@test "both leave out exactly what git ignores, from the root and from below" {
  git init -q .
  files {,src/,src/x/}{a.o,keep.o,top,'s p',b.log,local,c.txt,'#d',{build,doc/gen,doc/x/gen}/f}
  printf '\357\273\277*.o\r\n!keep.o\n/top\nbuild/\n# c.txt\n\ndoc/**/gen\ns p  \n\\#d\n{c}.txt' >.gitignore
  printf '*.log\n!x/a.o\n' >src/.gitignore
  echo local >.git/info/exclude
  for path in . src/x; do
    expected=$(git ls-files -o --exclude-standard "$path" | sort)
    same "$(tool glob "{\"pattern\":\"**\",\"path\":\"$path\"}" | sort)" "$expected"
    same "$(names "\"pattern\":\".\",\"path\":\"$path\"" | sort)" "$expected"
  done
}

@test "an ignored directory or file is searched when it is named" {
  files build/out
  echo '*' >.gitignore
  for path in build build/out; do
    run -0 names "\"pattern\":\"hit\",\"path\":\"$path\""
    same "$output" build/out
  done
}

@test "excluded paths are left out and counted, also when named" {
  files a .env secrets/deep/key secrets/other
  export RAIDER_CONTEXT="{\"excluded\":[\"$ROOT/**/.env\",\"$ROOT/secrets\"]}"
  run -0 tool glob '{"pattern":"**"}'
  same "$output" $'a\n\n[Files left out by permission rules: 3]'
  run -0 content '"pattern":"hit"'
  same "$output" $'a:1:hit\n\n[Files left out by permission rules: 3]'
  for path in .env secrets/deep secrets/deep/key; do
    run -0 content "\"pattern\":\"hit\",\"path\":\"$path\""
    same "$output" $'No matches.\n\n[Files left out by permission rules: 1]'
  done
}

@test "links, FIFOs, binaries and .git are skipped, and a huge file is counted" {
  capped
  files a .git/b "$TMP/outside/c"
  ln -s "$TMP/outside" directory
  ln -s a link
  mkfifo pipe
  printf 'hit\0' >binary
  yes hit | head -c 11000000 >huge
  run -0 names '"pattern":"hit"'
  same "$output" $'a\n\n[Binary files, not searched: 1]\n[Files over 10 MiB, not searched: 1]'
}

@test "glob and type narrow a grep" {
  files a.py src/b.pyi src/c.js
  run -0 names '"pattern":"hit","type":"py"'
  same "$output" $'a.py\nsrc/b.pyi'
  run -0 names '"pattern":"hit","glob":"*.js"'
  same "$output" src/c.js
  run -0 names '"pattern":"hit","glob":"src/*","type":"py"'
  same "$output" src/b.pyi
  run -1 tool grep '{"pattern":"hit","type":"cobol"}'
}

@test "grep prints what ripgrep prints, and needs no ripgrep for it" {
  RANDOM=7
  words=(alpha Beta 'alpha beta' '' gamma_1 'x = (1)' École 'the Key' $'\342\204\252ey')
  for file in f{10..59}; do
    for ((i = RANDOM % 25; i > 0; i--)); do echo "${words[RANDOM % 9]}"; done >"$file"
  done
  printf 'alpha' >last
  for pattern in alpha '^$' 'a$' '(?i)beta|école' '(?i)key' '[a-z]+_[0-9]' '[(]1' 'a[^x]+b' 'alp.*eta|x'; do
    same "$(PATH=/nowhere content "\"pattern\":\"$pattern\",\"-B\":1,\"-A\":2,\"head_limit\":0")" \
      "$(rg --sort path -n -B1 -A2 "$pattern" ./* | sed 's|^\./||')"
    same "$(tool grep "{\"pattern\":\"$pattern\",\"output_mode\":\"count\"}")" \
      "$(rg --sort path -c "$pattern" ./* | sed 's|^\./||')"
  done
}

@test "anchors hold in a file with a BOM and CRLF; a long line is cut" {
  capped
  printf '\357\273\277one\r\ntwo\r\n%03000d' 0 >f
  run -0 content '"pattern":"^(ONE|TWO)$","-i":true,"-n":false'
  same "$output" $'f:one\nf:two'
  run -0 content '"pattern":"0"'
  same "${#output} ${output: -12}" "515 0 [line cut]"
  printf 'needle%03000d' 0 >>f
  run -0 content '"pattern":"needle"'
  [[ $output == "f:3:[line cut] 0"*needle*"0 [line cut]" && ${#output} -lt 600 ]]
}

@test "only multiline matches across lines" {
  printf 'a\nb a\nb\nc\n' >f
  run -0 content '"pattern":"a.b","multiline":true'
  same "$output" $'f:1:a\nf:2:b a\nf:3:b'
  run -0 content '"pattern":"a\\sb"'
  same "$output" "No matches."
  run -1 content '"pattern":"a\\nb"'
  has "$output" multiline
}

@test "a pattern may rule a newline out, or look for a backslash and an n" {
  printf '%s\n' 'a, b' 'a\n' >f
  run -0 content '"pattern":"a[^;\\]\\n]*b"'
  same "$output" 'f:1:a, b'
  run -0 content '"pattern":"a\\\\n"'
  same "$output" 'f:2:a\n'
  run -1 content '"pattern":"[^x]\\n"'
}

@test "offset and head_limit page through the lines of many files" {
  for file in f{100..199}; do echo $'hit\nhit' >"$file"; done
  run -0 content '"pattern":"hit","offset":99,"head_limit":2'
  same "$output" $'f149:2:hit\nf150:1:hit\n\n[There is more. Continue with offset=101.]'
  run -0 content '"pattern":"hit","offset":199,"head_limit":1'
  same "$output" f199:2:hit
}

@test "a bad pattern is an error, even where there is no file" {
  run -1 tool grep '{"pattern":"f.*("}'
  has "$output" "bad regular expression 'f.*('"
}

@test "a call's open bracket, and any pattern with literal, is plain text" {
  printf 'f(a.b)\nf(axb)\n' >f
  run -0 content '"pattern":"f(a.b"'
  same "$output" $'f:1:f(a.b)\n\n[The pattern is no regex, so it was taken as plain text.]'
  run -0 content '"pattern":"(a.b)","literal":true'
  same "$output" 'f:1:f(a.b)'
}

@test "tracked files are searched in spite of ignore patterns; global and a worktree's excludes hold" {
  git init -q .
  files build/{tracked,loose} a.bak b.tmp
  echo build/ >.gitignore
  git add -f .gitignore build/tracked
  mkdir -p "$HOME/.config/git"
  echo '*.bak' >"$HOME/.config/git/ignore"
  same "$(names '"pattern":"hit"')" $'b.tmp\nbuild/tracked'
  echo '*.tmp' >"$HOME/ignored"
  git config --global core.excludesFile "$HOME/ignored"
  same "$(names '"pattern":"hit"')" $'a.bak\nbuild/tracked'
  run -0 content '"pattern":"absent"'
  has "$output" "only as path (b.tmp, build): 2]"

  git -c user.name=a -c user.email=a@b commit -qm first
  git worktree add -q "$TMP/tree"
  echo local >.git/info/exclude
  cd "$TMP/tree"
  files local
  same "$(names '"pattern":"hit"')" build/tracked
}

@test "a named file is searched though it is binary or large, and UTF-16 and Latin-1 always are" {
  capped
  printf 'a\0hit\n' >binary
  { yes | head -c 11000000 && echo hit; } >huge
  printf '\377\376h\0i\0t\0' >wide
  printf 'h\351t\n' >latin
  same "$(content '"pattern":"hit","path":"binary"')" "binary:1:a hit"
  same "$(content '"pattern":"hit","path":"huge"')" "huge:5500001:hit"
  has "$(content '"pattern":"h.t"')" $'latin:1:h\357\277\275t\nwide:1:hit\n'
  has "$(content '"pattern":"hét"')" "not UTF-8, in which only ASCII can match: 1]"
}

@test "grep leaves out secret files and says so, and glob names them" {
  files .env .env.example
  export RAIDER_CONTEXT='{"secrets":{"lifted":[]}}'
  same "$(content '"pattern":"hit"')" $'.env.example:1:hit\n\n[Secret files, not searched: 1]'
  same "$(tool glob '{"pattern":".env"}')" .env
}

@test "a glob without a slash looks deeper if the top has nothing, and may start with the root" {
  files src/a.c
  has "$(tool glob '{"pattern":"*.c"}')" $'src/a.c\n\n[None at the top level'
  same "$(tool glob "{\"pattern\":\"$ROOT/*/*.c\"}")" src/a.c
}

@test "a multiline pattern that reads to the end for each match still counts a large file" {
  yes 'foo bar' | head -n 100000 >f
  run -0 content '"pattern":"foo.*zzz|bar","multiline":true,"output_mode":"count"'
  has "$output" $'f:100000\n\n[The pattern is slow'
}

@test "a search that lacks descriptors says so rather than find less" {
  replays_job
  mkdir -p a/b/c/d
  echo needle | tee a/b/c/d/file{1..40} >/dev/null
  for limit in {4..12}; do
    run bash -c "exec 3>&- 4>&-; prlimit --nofile=$limit '$BUILD/libexec/raider/raider-tool-grep' <<<'{\"pattern\":\"needle\"}'"
    [[ $(grep -c /file <<<"$output") == 40 || $output =~ Too\ many\ open\ files|Error\ 24|not\ be\ read|nreadable ]]
  done
}

@test "limit: what a search reports" {
  capped
  yes "$(bytes 500)" | head -n 201 >wide
  seq 251 >numbers
  run -0 use grep '{pattern: "x", output_mode: "content"}'
  ((${#output} > 98000 && ${#output} < 100300))
  run -0 use grep '{pattern: "[0-9]", output_mode: "content"}'
  has "$output" :250
  lacks "$output" :251
}

@test "limit: the files of a search" {
  capped
  touch f{1..251}
  refuses 0 "250 of 251 files" tool glob '{"pattern":"*"}'

  mkdir -p "$(bytes 250)"
  touch "$(bytes 250)/$(bytes 145)"{1000..1249}
  refuses 0 "249 of 250 files" tool glob '{"pattern":"x*/*"}'

  yes hit | head -c $((10 << 20)) >large
  refuses 0 large tool grep '{"pattern":"hit"}'
  echo >>large
  refuses 0 "over 10 MiB, not searched: 1" tool grep '{"pattern":"hit"}'
}

@test "limit: a named file of 256 MiB" {
  capped 2
  echo hit >large
  truncate -s 256M large
  run -0 tool grep '{"pattern":"hit","path":"large","output_mode":"count"}'
  has "$output" large:1
  echo >>large
  refuses 0 "over 256 MiB, not searched: 1" tool grep '{"pattern":"hit","path":"large"}'
}
