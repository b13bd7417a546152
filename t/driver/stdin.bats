# Where the prompt comes from.
load ../lib/common
load ../lib/limits

@test "without words, standard input is the prompt" {
  model_says ok

  run -0 raider <<<"  from stdin"

  has "$(model_heard 0)" "  from stdin"
}

@test "with words, piped input is attached and stderr says so" {
  model_says ok

  run -0 --separate-stderr bash -c 'printf "caf\xe9 \0 data" | raider Review'

  has "$(model_heard 0 | tr -d '\0')" $'Review\n\n<stdin>\ncaf\xef\xbf\xbd  data\n</stdin>'
  has "$stderr" attached
}

@test "-n never reads" {
  model_says ok

  run -0 raider -n Review <<<"unwanted"

  lacks "$(model_heard 0)" unwanted
}

@test "a while-read loop keeps its file" {
  printf 'one\ntwo\n' >list
  model_says ok
  model_says ok

  while read -r word; do raider "$word"; done <list

  lacks "$(model_heard 0)" two
  [ "$(model_requests)" = 2 ]
}

@test "a silent pipe that only a parent holds is left alone; a slow producer and '-' are awaited" {
  for _ in 1 2 3; do model_says ok; done
  mkfifo forgotten insisted go
  exec 7<>forgotten 8<>insisted
  raider First <forgotten 2>first.err 7>&- 8>&- &
  local first=$!
  raider Second - <insisted 2>second.err 7>&- 8>&- &
  local second=$!
  (exec 7>&- 8>&- && { read -r <go && echo "late data"; } | raider Third 2>third.err) &
  local third=$!

  wait "$first"
  eventually grep -q waiting second.err
  eventually grep -q waiting third.err
  echo "insisted data" >&8 && exec 8>&-
  wait "$second"
  echo >go
  wait "$third"

  has "$(<first.err)" "-n"
  has "$(<third.err)" "-n"
  has "$(model_heard 1)" "insisted data"
  has "$(model_heard 2)" "late data"
}

@test "endless input is refused" {
  model_start
  capped
  run -2 bash -c 'yes | raider Review'

  has "$output" "larger than 8 MiB"
}

@test "limit: a prompt and its attachments" {
  capped
  scripts
  bytes $((8 << 20)) >full
  echo >one
  refuses 2 "8 MiB" raider Go < <(cat full one)
  refuses 2 "8 MiB" raider -f full -f one Go
  printf GIF89a >a.gif && truncate -s 3932161 a.gif
  refuses 2 "a.gif" raider -f a.gif Go
  echo %PDF-1.4 >a.pdf && truncate -s 32M a.pdf
  refuses 2 "32 MiB" raider -f one -f a.pdf Go
}
