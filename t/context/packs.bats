# Packs: where they are found, which are on, and detection.
load ../lib/common
load ../lib/context

# packs [OPTION...]: the active ones in the order of the prompt, as $packs
packs() {
  ask "$@"
  packs=$(sed -n 's/^Pack \(.*\):$/\1/p' <<<"$system" | xargs)
}

# detects RULE: whether this rule switches git-guru on
detects() {
  file .raider.yml "detect: {git-guru: $1}"
  raider config explain | grep -q '^ *on  *git-guru'
}

@test "the seven bundled packs have texts; personas replace each other and the rest stack" {
  packs
  [ "$packs" = caveman ]

  packs --pack testing-fu --pack polite --pack teacher --pack perl-hacker --pack git-guru --pack perl
  [ "$packs" = "testing-fu teacher perl-hacker git-guru perl" ]

  packs --pack polite
  [ "$packs" = polite ]
}

@test "--pack goes before -o packs=, that before packs:, and that before the defaults" {
  file .raider.yml "packs: [git-guru]"
  packs
  [ "$packs" = git-guru ]
  packs -o packs=teacher,testing-fu
  [ "$packs" = "teacher testing-fu" ]
  packs -o packs=teacher --pack polite
  [ "$packs" = polite ]

  file .raider.yml "packs: []"
  packs
  [ "$packs" = caveman ]
}

@test "detection adds to --pack, and --no-pack switches off any kind" {
  file cpanfile
  packs --pack teacher
  [ "$packs" = "teacher perl" ]

  packs --no-pack caveman --no-pack perl
  [ "$packs" = "" ]
  packs --pack teacher --no-pack teacher
  [ "$packs" = perl ]
}

@test "a mistyped pack is named, and the run goes on" {
  file .raider.yml "no_detect: [pearl]"
  packs --pack teachr --pack polite --no-pack cavemen

  [ "$packs" = polite ]
  in_order "$stderr" "unknown pack 'teachr' in --pack" "teacher" "'cavemen'" "'pearl'"
}

@test "the project's pack wins, then the home's, the bundled one and RAIDER_PACK_DIRS" {
  file .raider/packs/polite/SKILL.md "from-project"
  file "$HOME/.raider/packs/polite/SKILL.md" "hidden-home"
  file "$HOME/.raider/packs/git-guru/SKILL.md" "from-home"
  file "$TMP/a/testing-fu/SKILL.md" "hidden-extra"
  file "$TMP/b/extra/SKILL.md" "from-extra"
  RAIDER_PACK_DIRS=$TMP/a:$TMP/b packs -o packs=polite,git-guru,testing-fu,extra

  in_order "$system" from-project from-home "failing test" from-extra
  lacks "$system" hidden-
}

@test "a broken pack is reported, and the next of its name takes over" {
  file .raider/packs/polite/pack.yml "tools: [unclosed"
  file .raider/packs/polite/SKILL.md "from-project"
  packs --pack polite

  has "$system" "Be courteous"
  in_order "$stderr" "skipped the pack 'polite'" ".raider/packs/polite/pack.yml"
}

@test "an own default persona displaces the bundled one, however its file was saved" {
  file .raider/packs/brief/SKILL.md "Brief."
  printf '\xef\xbb\xbfexclusive_group: persona \r\nenabled_by_default: Yes\r\nother: 1' \
    >.raider/packs/brief/pack.yml
  packs

  [ "$packs" = brief ]
  [ -z "$stderr" ]
}

@test "a project's pack that links out of it needs trust" {
  file "$HOME/private" "secret-text"
  file .raider/packs/own/pack.yml "enabled_by_default: true"
  ln -s "$HOME/private" .raider/packs/own/SKILL.md
  packs

  lacks "$system" secret-text
  has "$stderr" "raider trust"
}

@test "each sign of a Perl project switches the perl pack on" {
  for sign in cpanfile dist.ini Makefile.PL lib/A.pm lib/A/B/C.pm; do
    file "$sign"
    run -0 raider config explain
    has "$output" "detected: found '$sign'"
    has "$output" "mounted (pack 'perl')"
    rm "$sign"
  done
}

@test "the perl pack mounts the Perl tools, unless perl: says otherwise" {
  packs
  lacks "$tools" perl_eval
  packs --perl
  has "$tools" perl_eval

  file cpanfile
  packs
  has "$tools" perl_eval
  file .raider.yml "perl: false"
  packs
  lacks "$tools" perl_eval
}

@test "detection can be switched off whole or for one pack, and --detect overrules the file" {
  file cpanfile
  packs --no-detect
  [ "$packs" = caveman ]
  for setting in "no_detect: perl" "detect: {perl: false}" "detect: false"; do
    file .raider.yml "$setting"
    packs
    [ "$packs" = caveman ]
  done

  packs --detect
  [ "$packs" = "caveman perl" ]
}

@test "a detected pack displaces a default, but no named or earlier detected one" {
  file marker
  file .raider.yml "detect:" "  teacher: {must: [file: marker]}" "  polite: {must: [file: marker]}"
  packs
  [ "$packs" = polite ]

  packs --pack caveman
  [ "$packs" = caveman ]
}

@test "must, must_not and may combine, and an empty rule never matches" {
  file a
  mkdir d
  detects '{must: [{file: a}, {dir: d}], must_not: [{file: b}], may: [{file: c}, {file: "?"}]}'
  detects '{must_not: [{file: b}]}'
  run ! detects '{must: [{file: a}, {file: d}]}'
  run ! detects '{must: [{file: a, dir: missing}]}'
  run ! detects '{must: [{file: a}], must_not: [{dir: d}]}'
  run ! detects '{must: [{file: a}], may: [{file: c}]}'
  run ! detects '{must: []}'
}

@test "contains and matches must hold in one file" {
  printf 'first\r\nuse Moo;\r\n' >a.pl
  file b.pl other
  detects '{must: [{file: "*.pl", contains: first, matches: "^use Moo;$"}]}'
  run ! detects '{must: [{file: "*.pl", contains: other, matches: "^use"}]}'
}

@test "wildcards skip dot names, and symlinks count only inside the root" {
  file .hidden/a.x
  file real/b.y
  file "$HOME/c.z"
  ln -s real/b.y inside
  ln -s "$HOME" outside
  detects '{must: [{file: ".*/*.x"}, {file: inside}, {file: "**/b.y"}]}'
  run ! detects '{may: [{file: "**/*.x"}, {file: "*/a.x"}, {file: outside/c.z}, {file: "**/c.z"}]}'
}

@test "what lies past a limit is not found, and config explain says so" {
  capped
  file 1/2/3/4/5/6/7/8/near
  file 1/2/3/4/5/6/7/8/9/far
  { head -c 65536 /dev/zero && echo late; } >big
  detects '{must: [{file: "**/near"}], must_not: [{file: "**/far"}, {file: big, contains: late}]}'

  run -0 raider config explain
  has "$output" "the search stopped at a limit"
}

@test "an invalid rule is exit 3 and names its pack" {
  for rule in '{all: []}' '{must: [{name: a}]}' '{must: [{file: ""}]}' '{must: [{file: /etc}]}' \
    '{must: [{file: ../a}]}' '{must: [{file: a, matches: "("}]}' '{must: [{dir: a, contains: b}]}'; do
    file .raider.yml "detect: {git-guru: $rule}"
    run -3 raider config explain
    has "$output" "invalid detection rule 'detect.git-guru'"
  done
}

@test "/pack switches a pack, also under --bare, and the switch outlasts /reload" {
  load ../lib/rpc
  model_says ok
  rpc_start --no-session --bare
  rpc_send '{"type":"prompt","content":"/pack teacher"}' '{"type":"prompt","content":"/reload"}' \
    '{"type":"prompt","content":"hi"}'
  rpc_await run.finished
  rpc_end

  read_request 0
  has "$system" "Pack teacher"
}
