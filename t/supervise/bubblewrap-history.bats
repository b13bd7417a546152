# What git keeps of the files that the sandbox hides.
# shellcheck disable=SC2016
load ../lib/common
load ../lib/config
load ../lib/rpc
load ../lib/sandbox

setup() { bubblewrap_setup; }

# This prints every object that git can read, whatever its name.
EVERYTHING='git cat-file --batch-all-objects --batch-check | cut -d" " -f1 | xargs -n1 git cat-file -p'

commit() { git add -A && git commit -qm Next; }

marked() { git ls-files -t | sed -n 's/^S //p' | xargs; }

# Makes versions that are packed, loose, removed, on a branch, stashed and staged.
history_with_secrets() {
  put .env mark-packed
  put private/notes mark-denied
  put old/id_rsa mark-removed
  put code seen-first
  repository "$@"
  git checkout -qb other && put tls.key mark-branch && commit && git checkout -q main
  git gc -q
  git rm -q old/id_rsa && put .env mark-loose && put code seen-second && commit
  put .env.local mark-stashed && git stash -qu
  put .env mark-staged && git add .env && put .env mark-unstaged
}

shows_only_code() {
  lacks "$(results)" mark-
  has "$(results)" seen-first
}

@test "no version of a hidden file can be read, by git or by any other program" {
  history_with_secrets
  [ "$(bash -c "$EVERYTHING" | grep -c mark-)" = 7 ]
  put script "$EVERYTHING"
  commands 'git log -p --all && git diff HEAD && git diff other && git log --stat' 'sh script' \
    'git show HEAD:private/notes' 'git grep mark $(git rev-list --all)' 'git status; cat private/notes' \
    'git init -q /tmp/x && cat .git/objects/pack/*.pack | git -C /tmp/x unpack-objects' \
    "cat .git/objects/$(git rev-parse HEAD:.env | sed 's|..|&/|')"

  results_are "true true false false false false false" --deny 'Read(private/**)'

  shows_only_code
  has "$(results)" '+(hidden by the sandbox: '
  lacks "$(<"$TMP/events")" permission.
}

@test "git works on around hidden files, and leaves them and the repository whole" {
  history_with_secrets
  git reset -q
  mkdir ../upstream
  (cd ../upstream && seq 150 | split -l1 && repository)
  commands '[ -z "$(git status --porcelain)" ] && echo new >file && git add -A && git commit -qm File' \
    'echo more >>code && git stash -q && git stash pop -q && git commit -qam More' \
    'git checkout -qb topic HEAD~ && touch x && git add . && git commit -qm X && git rebase -q main && git reset -q --hard' \
    'git gc --prune=now' 'git repack -adl' 'git fetch -q ../upstream main'

  results_are "true true true false false true" --deny 'Read(private/**)'

  git fsck --no-dangling
  [ "$(git diff --name-status HEAD~3 HEAD | xargs)" = "M code A file A x" ]
  [[ $(<.env) == mark-unstaged && $(git status --porcelain) == " M .env" && -z $(marked) ]]
  [[ ! -e .git/raider-marks && ! -e .git/objects/info/alternates ]]
}

@test "a stand-in never takes the place of a hidden version" {
  history_with_secrets
  git reset -q --hard
  commands 'git checkout -q other -- tls.key' 'git stash pop'

  results_are "false false"

  [[ ! -e tls.key && ! -e .env.local && $(git show 'stash^3:.env.local') == mark-stashed ]]
  has "$(model_heard 1)" "It ran in the sandbox"
}

@test "the model learns that git left out a hidden file, and no later commit deletes it" {
  put code seen-first
  repository
  git checkout -qb other && put tls.key mark-branch && commit && git checkout -q main
  commands 'git switch -q other; true' 'echo more >>code && git commit -qam More' \
    'git switch -q main' 'git switch -qc lossy other; git commit -qam Lossy' \
    'git switch -qc copy main; git format-patch -1 other~ --stdout | git am -q'

  results_are "true true true true true"

  [ "$(git show other:tls.key)" = mark-branch ]
  check 'map(select(.type == "tool.result").content | test("tracks of hidden files: tls.key")) ==
    [true, false, true, true, true]' "$TMP/events"
}

@test "a change between two hidden versions shows in a diff, and a trivial one hides nothing else" {
  put .env '{}'
  repository
  put .env mark-one && commit && put .env mark-two && commit
  commands 'git show --format= --numstat' 'echo {} >new && git add new && rm new && git checkout -q new'

  results_are "true true"

  [ "$(results | head -1)" = $'1\t1\t.env' ]
}

@test "versions are hidden behind a linked .git, in what was fetched, and in an autostash" {
  put code seen-first
  put .env mark-first
  repository --separate-git-dir ../store
  git clone -q . ../upstream
  (cd ../upstream && put .env mark-fetched && commit)
  git fetch -q ../upstream main
  put .env mark-autostash
  GIT_SEQUENCE_EDITOR='sed -i s/^pick/edit/' git rebase -qi --root --autostash
  commands "$EVERYTHING"
  results_are true
  shows_only_code

  rm .git && mv ../store store && ln -s store .git && echo /store >>store/info/exclude
  commands "$EVERYTHING" 'touch x && git add -A && git commit -qm X' 'touch .git/hooks/pre-commit'
  results_are "true true false"
  shows_only_code
}

@test "two raiders in one project keep each other's marks and placeholders" {
  local first
  put .env mark-key
  repository
  git config core.sharedRepository group && chmod 664 .git/index
  mkfifo ../go
  commands 'touch started && cat ../go && git add -A && git stash -qu && ! touch .claude/x' 'touch ~/.cache/x'
  results_are "true true" &
  first=$!
  eventually test -e started
  jq -nc '{type: "tool.call", name: "bash", arguments: {command: "true"}},
    {type: "message", role: "assistant", content: "ok"}' >../turns
  raider --no-session --permission-mode sandboxed -e replay -o file=../turns Go
  echo >../go
  wait "$first"

  [[ -z $(marked) && $(stat -c %a .git/index) == 664 && ! -e .claude && ! -e $HOME/.cache ]]
}

@test "versions are hidden in a worktree, a nested repository, a borrowed store and under --patch" {
  local place
  history_with_secrets
  # A clone would get the stashed and staged blobs, but no name for them.
  git reset -q --hard && git stash clear && git gc -q --prune=now
  git worktree add -q ../tree
  git clone -q --shared . ../borrower
  mkdir ../outer && git clone -q . ../outer/nested
  for place in ../tree ../borrower ../outer; do
    commands "cd nested; git log -p; $EVERYTHING; touch x && git add -A && git commit -qm X"
    results_are true --root "$place" --deny 'Read(**/private/**)'
    shows_only_code
  done

  commands "git log -p --all; $EVERYTHING"
  raider --patch --no-session --allow Bash --deny 'Read(private/**)' Go
  lacks "$(cat "$MODEL"/*.json)" mark-
  has "$(model_heard 7)" seen-first
}

@test "it holds under SHA-256, with an index of several packs, and in a sparse checkout" {
  history_with_secrets --object-format=sha256
  git reset -q --hard
  git repack -qd && git multi-pack-index write
  git sparse-checkout set --sparse-index none
  commands "git log -p --all && touch x && git add -A && git commit -qm X && git checkout -qb topic"

  results_are true --deny 'Read(private/**)'

  shows_only_code
  [[ $(git show --format= --name-only) == x && $(marked) == private/notes ]]
}

@test "a rule opens the versions of what it names, and so does a readable copy" {
  put test/key.pem seen-key
  put .env seen-example
  put .env.example seen-example
  put node_modules/x/ca.pem seen-package
  put config/live mark-linked
  ln -s config/live .env.local
  repository
  commands 'git show'

  results_are true --allow 'Read(test/*.pem)'

  [ "$(results | grep -Eo '(seen|mark)-.*' | sort -u | xargs)" = "seen-example seen-key seen-package" ]
}

@test "a secret that is committed outside between two calls is hidden, and stays so under another name" {
  put code seen-first
  repository
  commands true
  commands 'git show && git update-index --add --cacheinfo "100644,$(git ls-files -s | awk "NR == 1 {print \$2}"),copy" && git commit -qm Copy' \
    'git log -p'
  rpc_start --permission-mode sandboxed
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await run.finished
  put .env mark-late && commit && git gc -q
  rpc_send '{"type":"prompt","content":"Go"}'
  rpc_await run.finished 2
  rpc_end

  has "$(<"$EVENTS")" 'b/copy'
  lacks "$(<"$EVENTS")" mark-late
}

@test "the user's own marks stay, and those that a locked index kept go with the next call" {
  put .npmrc mark
  put .env mark-key
  repository
  git update-index --skip-worktree .npmrc
  commands 'touch .git/index.lock'
  results_are true
  has "$(results)" "stay marked skip-worktree"
  [ "$(marked)" = ".env .npmrc" ]

  commands 'rm .git/index.lock' 'git rm -q --cached --sparse .env'
  results_are "true true"
  [[ $(marked) == .npmrc && ! -e .git/raider-marks ]]
}

@test "a filter in a repository's config does not run outside the sandbox" {
  put .env mark-key
  put .gitattributes '* filter=x'
  touch -d tomorrow .env .gitattributes
  repository
  git config filter.x.clean "touch $TMP/ran; cat"
  commands 'git ls-files -t | grep "S .env"'

  results_are true

  [ ! -e "$TMP/ran" ]
}

@test "a large hidden folder that git tracks is not taken for deleted" {
  mkdir vendor
  seq 1100 | awk '{ file = "vendor/" $0; print "mark-" $0 >file; close(file) }'
  repository
  commands 'touch x && git add -A && git commit -qm X && git log -p -- vendor/1'

  results_are true --deny 'Read(vendor/**)'

  git fsck --no-dangling
  [ "$(git show --format= --name-only)" = x ]
  lacks "$(results)" mark
}

@test "limit: the sandbox hides the versions of the newest 20,000 commits" {
  git init -q
  awk 'BEGIN { for (n = 1; n <= 20002; n++) {
    printf "commit refs/heads/x\ncommitter A <a@example.invalid> %d +0000\ndata 0\n", n
    if (n <= 3) printf "M 644 inline .env\ndata 7\nmark-%d\n", n } }' | git fast-import --quiet
  commands 'git log -p x -- .env'

  results_are true

  [ "$(results | grep -o 'mark-.' | sort -u)" = mark-1 ]
}

@test "limit: the size of a pack that the sandbox copies" {
  put .env mark-key
  repository
  git gc -q
  commands true
  chmod u+w .git/objects/pack/*.pack
  truncate -s 4097M .git/objects/pack/*.pack

  results_are false

  has "$(model_heard 1)" ".pack' has over 4"
}

@test "limit: the size of a pack's index" {
  put .env mark-key
  repository
  commands true
  touch .git/objects/pack/other.pack
  truncate -s 257M .git/objects/pack/other.idx

  results_are false

  has "$(model_heard 1)" other.idx
}

@test "a history that could not be read is read again before the next command" {
  put .env mark-key
  repository
  git rm -q .env && git commit -qm Gone
  executable "$TMP/bin/git" <<SH
#!/bin/sh
case "\$*" in *diff-tree\ --stdin*) mkdir "$TMP/failed" && kill -KILL \$\$ ;; esac
exec /usr/bin/git "\$@"
SH
  commands 'git log -p' 'git log -p'

  PATH=$TMP/bin:$PATH results_are "false true"

  lacks "$(results)" mark-
}
