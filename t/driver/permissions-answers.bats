# Answers that last, the rules that questions offer, and the questions of a one-shot run.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/rpc
load ../lib/schema
load ../lib/terminal

# judged COMMAND [OPTION]...
judged() { raider --json "${@:2}" permissions check bash "$(jq -nc --arg command "$1" '{$command}')"; }
decides() { [ "$(judged "${@:2}" | jq -r .decision)" = "$1" ] || { echo "not $1: $2" >&2 && return 1; }; }
offers() { diff <(echo "$2") <(judged "$1" "${@:3}" | jq -r '.suggested_rules // [] | join(" ")'); }

# questions ANSWER [OPTION]...: sends a prompt, gives each question that answer, and counts them.
questions() {
  local line count=0
  coproc raider --rpc "${@:2}" 3>&-
  local to=${COPROC[1]} from=${COPROC[0]} raider=$COPROC_PID
  echo '{"type":"prompt","content":"Go"}' >&"$to"
  while read -r line <&"$from" && [[ $line != *'"type":"run.finished"'* ]]; do
    echo "$line" >>"$TMP/events"
    [[ $line == *'"type":"permission.asked"'* ]] || continue
    count=$((count + 1))
    jq -c "{type: \"answer\", call} + $1" <<<"$line" >&"$to"
  done
  exec {to}>&-
  wait "$raider"
  echo "$count"
}

@test "a question offers a prefix for each part that does more than read" {
  mkdir sub
  offers 'npm test -- --watch=false' 'Bash(npm test:*)'
  offers 'cd sub && npm run build 2>&1 | tail -20' 'Bash(npm run build:*)'
  offers 'git add -A && git commit -m "Mend it"' 'Bash(git add:*) Bash(git commit:*)'
  offers 'git add -A && git commit -m x' 'Bash(git commit:*)' --allow 'Bash(git add:*)'
  offers 'CI=1 python3 -m pytest tests -q' 'Bash(CI=1 python3 -m pytest:*)'
  offers 'uv run pytest tests' 'Bash(uv run pytest:*)'
  offers 'git status && ls sub' ReadOnlyCommands
}

@test "no prefix is offered where the arguments could do anything" {
  local command
  for command in 'bash run.sh' 'python3 -c pass' 'node -e 1' 'sudo make' 'rm -rf build' 'env make' \
    'uv run sh x' 'npx -c x' 'git push origin' 'git -c a=b commit' 'curl example.invalid' \
    'cat ../outside' 'find . -delete' 'make && rm x' '/bin/rm x' 'sed -i 1d x'; do
    offers "$command" "Bash($command)"
  done
  offers 'make > log' ''
}

@test "a part that only reads needs no rule beside allowed parts, within the roots" {
  local allowed=(--allow 'Bash(npm test:*)')
  mkdir sub
  echo A=1 >.env
  decides allow 'cd sub && npm test 2>&1 | tail -20' "${allowed[@]}"
  decides ask 'tail -20 log' "${allowed[@]}"
  decides ask 'cd /etc && npm test' "${allowed[@]}"
  decides ask 'npm test; cat ../outside' "${allowed[@]}"
  decides ask 'npm test; cat .env' "${allowed[@]}"
  decides ask 'npm test; cat notes' "${allowed[@]}" --deny 'Read(notes)'
  decides ask 'pushd ..; cat outside' --allow 'Bash(pushd:*)'
}

@test "a quoted here-document that only cat reads is plain text" {
  local allowed=(--allow 'Bash(git commit:*)')
  decides allow $'git commit -m "$(cat <<\'EOF\'\nDon\'t run $(this) or `that`\nEOF\n)"' "${allowed[@]}" --deny 'Bash(this:*)'
  decides allow $'cat <<\'EOF\' | git commit -F -\nText\nEOF' "${allowed[@]}"
  decides ask $'git commit -m "$(cat <<EOF\n$(touch x)\nEOF\n)"' "${allowed[@]}"
  decides ask $'git commit -m "$(cat <<\'EOF\'\nText\nEOF\ntouch x)"' "${allowed[@]}"
  decides ask $'git commit -m "$(cat <<\'EOF\' | sh\nText\nEOF\n)"' "${allowed[@]}"
  decides allow 'for f in a b; do echo $f >log; done' --allow 'Bash(*)'
}

@test "the read-only list takes the harmless forms only, in plan mode too" {
  local command
  for command in "sed -n '1,80p;\$p' a" 'git --no-pager grep -n x' '[ -f a ] && printf "%s\n" y' \
    'file a; sleep 1; command -v make'; do
    decides allow "$command" --permission-mode plan
    decides allow "$command" --allow ReadOnlyCommands
  done
  for command in "sed -n '1w out' a" 'sed -n 1p -i a' "sed -n '1e id' a" 'git grep -O x' \
    'git grep --untracked x' 'printf %n PATH' 'printf -v PATH x' 'file -C' 'command make' \
    'test -f /etc/passwd'; do
    decides deny "$command" --permission-mode plan
  done
}

@test "always outlasts the process, in this project alone, and leaves the project as it was" {
  model_calls bash '{"command":"mkdir a && touch a/x"}' bash '{"command":"touch a/y"}'
  model_says ok

  [ "$(questions '{answer: "always"}' --no-session)" = 1 ]

  check 'any(.type == "permission.granted" and .scope == "always")' "$TMP/events"
  fits_schema events "$TMP/events"
  decides allow 'touch b'
  decides ask 'touch b' --root a
  [ "$(ls -A)" = a ]
}

@test "a subagent's question can be answered with always" {
  model_calls agent '{"description":"d","prompt":"p"}'
  model_calls bash '{"command":"touch a"}' bash '{"command":"touch b"}'
  model_says ok
  model_says ok

  [ "$(questions '{answer: "always"}')" = 1 ]

  decides allow 'touch c'
}

@test "/permissions adds, lists and removes lasting rules" {
  raider "/permissions allow Bash(make:*)"
  raider "/permissions deny Bash(make clean)"

  decides allow 'make all'
  decides deny 'make clean'
  has "$(raider /permissions)" "allow: Bash(make:*) (your approvals)"

  raider "/permissions remove Bash(make:*)"
  decides ask 'make all'
  run -2 raider --allow Edit "/permissions remove Edit"
  has "$output" "--allow"
  run -2 raider "/permissions allow Bsah"
}

@test "damaged approvals stop the run, since they may have held a deny rule" {
  raider "/permissions deny Bash(make clean)"
  echo '{"deny": [' | tee "$HOME"/.raider/approvals/*.json

  run -3 raider /permissions

  has "$output" "cannot read the approvals"
}

@test "whoever approves a plan chooses the mode" {
  model_calls exit_plan_mode '{"plan":"Write it"}' write_file '{"path":"file","content":""}'
  model_says ok

  [ "$(questions '{answer: "once", mode: "acceptEdits"}' --permission-mode plan)" = 1 ]

  [ -e file ]
  check 'any(.type == "permission.mode" and .to == "acceptEdits")' "$TMP/events"
}

@test "a one-shot run asks on a terminal, but not with a machine format or a pipe" {
  model_calls bash '{"command":"touch a"}' bash '{"command":"touch b"}' bash '{"command":"mkdir c"}'
  model_says Finished.
  term_run 'raider Go'

  shows 'always in this project: Bash(touch:*)'
  at_row 'y/s/a/n>'
  enters a
  shows 'mkdir c'
  at_row 'y/s/a/n>'
  enters 'n not now'
  exits 0
  [ "$(echo *)" = "a b" ]
  has "$(model_heard 1)" "not now"

  for command in 'raider --json Go' 'raider Go | cat'; do
    model_calls bash '{"command":"mkdir c"}'
    model_says Finished.
    term_run "$command"
    exits 0
  done
  [ ! -e c ]
}

# Scripts a small feature in 30 calls, as a model would build it.
feature() {
  local command
  shell() { for command; do model_calls bash "$(jq -nc --arg command "$command" '{$command}')"; done; }
  write() { model_calls write_file "$(jq -nc --arg path "$1" --arg content "$2" '{$path, $content}')"; }
  edit() { model_calls edit_file "{\"path\":\"$1\",\"old_string\":\"$2\",\"new_string\":\"$3\"}"; }
  shell 'git status' 'git log --oneline -5' 'ls -la src' 'git grep -n total' "sed -n '1,40p' src/cart.py"
  model_calls read_file '{"path":"src/cart.py"}' glob '{"pattern":"**/*.py"}' grep '{"pattern":"total"}'
  shell 'command -v python3' 'python3 -m unittest discover -s src 2>&1 | tail -20'
  edit src/cart.py 'sum(prices)' 'sum(prices) - off'
  edit src/cart.py 'total(prices)' 'total(prices, off=0)'
  write src/test_off.py $'import cart\nassert cart.total([3], 1) == 2\n'
  shell 'cd src && python3 -m unittest -q' 'mkdir -p docs'
  write docs/off.md $'Discounts\n'
  edit README Cart 'Cart with discounts'
  shell 'make lint' 'git --no-pager diff' 'wc -l src/*.py' 'nl -ba src/cart.py | sed -n 1,5p'
  edit src/cart.py 'off=0' 'off=0.0'
  shell "cd $PWD && make lint 2>&1 | head" 'python3 -m unittest discover -s src -v' 'git diff --stat' \
    'test -f docs/off.md && echo there' 'git add -A && git commit -qm "Add discounts"'
  edit docs/off.md Discounts 'Discounts, in cents'
  shell $'git commit -qam "$(cat <<\'EOF\'\nSay the unit\n\nIt was unclear.\nEOF\n)"' 'git status --short'
  model_says ok
}

@test "a scripted feature of 30 calls asks 6 questions, none when repeated, and none when sandboxed" {
  git config --global user.name A && git config --global user.email a@example.invalid
  mkdir src
  printf 'def total(prices):\n    return sum(prices)\n' >src/cart.py
  printf 'import unittest\nclass T(unittest.TestCase):\n    def test(self): pass\n' >src/test_cart.py
  printf 'lint:\n\t@true\n' >Makefile
  echo Cart >README
  echo __pycache__ >.gitignore
  git init -q && git add -A && git commit -qm First && git tag first
  asks() {
    git reset -q --hard first
    : >"$TMP/events"
    feature
    diff <(echo "$1") <(questions '{answer: "always"}' "${@:2}")
    check 'map(select(.type == "tool.result")) | length == 30 and all(.ok)' "$TMP/events"
    [ "$(git rev-list --count HEAD)" = 3 ]
  }

  asks 6
  asks 0
  raider-supervise --check-bubblewrap || skip "bubblewrap cannot be used here"
  rm -r "$HOME/.raider/approvals"
  asks 0 --permission-mode sandboxed
}
