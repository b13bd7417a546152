# Undo beside files of which it has no copy: large ones, and what git ignores.

load ../lib/common
load ../lib/undo

setup() {
  common_setup
  work_tree
  printf '.env\ndata/\nnode_modules/\n__pycache__/\n' >>.gitignore
  git commit -qam Ignore
}

# large PATH: a file that is too large to store
large() {
  mkdir -p "$(dirname "$1")"
  echo "$1" >"$1"
  truncate -s 33M "$1"
}

@test "if something cannot be restored nothing changes, and chosen paths can still be taken back" {
  large big.csv
  run -0 does "$(shell 'echo new >file; head -1 big.csv >big.gz; rm big.csv'; writes note x)"
  has "$output" "deleted or changed what undo cannot bring back: 'big.csv'"
  after=$(state)

  run -1 raider undo
  has "$output" "no copy to restore of 'big.csv'"
  run -1 raider undo -- big.csv
  run -2 raider undo -- untouched
  [ "$(state)" = "$after" ]

  run -0 --separate-stderr raider undo -- ./file
  [ "$output" = "restored file" ]
  [ "$(ls)" = $'big.gz\nfile\nnote' ]
}

@test "--partial takes back the rest, keeps what commands made, and opens the way to earlier runs" {
  large big.csv
  does "$(writes first x)"
  does "$(shell 'echo new >file; head -1 big.csv >big.gz; rm big.csv'; writes note x)" --continue
  session=$(basename .raider/sessions/*.jsonl .jsonl)
  run -1 raider undo "$session"

  run -0 raider undo "$session" --partial

  has "$output" "left as it is: 'big.csv', 'big.gz'"
  [ "$(cat file big.gz)" = $'old\nbig.csv' ]
  raider undo "$session"
  [ "$(ls)" = $'big.gz\nfile' ]
}

@test "an ignored folder that is gone, emptied or robbed stops the undo, and no earlier run goes instead" {
  does "$(writes file good)"
  for command in 'rm -r data' 'rm -r data/*' 'rm data/db' 'echo x >data/db' 'rm -r node_modules' 'rm -rf .git'; do
    large data/db
    mkdir -p node_modules/left-pad
    records "$command"

    run -1 raider undo

    has "$output" "no copy to restore"
    [ "$(<file)" = good ]
  done
}

@test "small ignored files come back, in folders too, and new ones stay" {
  mkdir data
  echo precious | tee .env >data/db
  records 'echo x >.env; rm -r data; echo x >new.log'

  raider undo

  [ "$(cat .env data/db new.log)" = $'precious\nprecious\nx' ]
}

@test "caches, rebuilt folders and logs are not in the way" {
  mkdir -p __pycache__ node_modules/left-pad
  large __pycache__/a.pyc
  large test.log
  echo old >small.log
  records 'echo new | tee file small.log >>test.log; rm -r __pycache__ node_modules; mkdir node_modules'
  echo later >small.log

  run -0 raider undo

  has "$output" "left as it is: 'small.log'"
  [ "$(cat file small.log)" = $'old\nlater' ]
}

@test "renames are undone by renaming, at any size, into and out of what git ignores" {
  large one
  large two
  large data/db
  large three
  mkdir -p node_modules/left-pad nested
  git -C nested init -q
  inodes() { find . -name .git -prune -o -type f -printf '%p %i %m\n' | sort && ls -di node_modules nested/.git; }
  before=$(inodes)
  records 'mv one x; mv two one; mv x two; mv data kept; mv node_modules vendor; mv nested moved
    mkdir away.log; mv three file away.log; chmod +x one'

  run -0 raider undo

  has "$output" "moved vendor/ back to node_modules/"
  [ "$(inodes)" = "$before" ]
  [ "$(echo *)" = "data file nested node_modules one three two" ]
  (($(du -sk "$(store)" | cut -f1) < 200))
  raider undo
  [ "$(echo * away.log/*)" = "away.log kept moved one two vendor away.log/file away.log/three" ]
}

@test "a large file that an undo removes is kept, and comes back" {
  records 'echo made >big; truncate -s 600M big'

  raider undo
  [ ! -e big ]
  undone=$(raider-checkpoint list | jq -sr '.[0].id')
  head -c 5M /dev/zero >enough-to-tidy-up
  records 'touch later'

  [ "$(raider-checkpoint show "$undone" big | head -1)" = made ]
  raider undo "$undone"
  [ "$(stat -c %s big)" = $((600 << 20)) ]
}

@test "--since takes back several runs at once or none, and diff shows what the session changed" {
  does "$(writes first x)"
  does "$(shell 'echo two >file; touch second')" --continue
  does "$(shell 'echo three >file; mv second third')" --continue
  session=$(basename .raider/sessions/*.jsonl .jsonl)
  since=$(jq 'select(.type == "run.started" and .run == "r2").time' .raider/sessions/*.jsonl)

  run -0 raider-checkpoint diff --session "$session"
  has "$output" $'-old\n+three'
  [ "$(grep -c ^diff <<<"$output")" = 3 ]

  echo mine >third
  run -1 raider-checkpoint undo "$session" --since "$since"
  [ "$(<file)" = three ]
  rm third
  raider-checkpoint undo "$session" --since "$since"
  [ "$(echo *) $(<file)" = "file first old" ]
  raider undo "$session"
  [ "$(echo *)" = file ]
}
