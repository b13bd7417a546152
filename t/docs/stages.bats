# The examples of the pages of the engine, the journal, the encoder and the checkpoints.
load ../lib/common
load ../lib/docs
load ../lib/undo
load ../lib/sessions

@test "the engine answers alone, and plays a script" {
  model_says Hello.
  run -0 --separate-stderr run_example man/raider-engine.1.md "raider-engine -e openai"
  [ "$output" = Hello. ]

  example man/raider-engine.1.md "shopping list" >script
  echo milk >notes.txt
  run -0 --separate-stderr raider -n --events -e replay -o file=script Go
  check 'any(.type == "tool.result" and (.content | contains("milk"))) and last.response == "It is a shopping list."'
}

@test "a local server needs no key" {
  model_says "It is a program."
  example man/raider-models.7.md "Explain main.c" | sed "s|http://localhost:8080|$MODEL_URL|" >"$TMP/script"
  unset RAIDER_ENGINE RAIDER_MODEL RAIDER_URL

  run -0 --separate-stderr bash "$TMP/script"

  [ "$output" = "It is a program." ]
  check '.[0].model == "mock"' "$MODEL/0.json"
}

@test "tee records a run, and history feeds the engine" {
  model_says "They pass."
  run -0 --separate-stderr run_example man/raider-journal.1.md "raider-journal tee"
  [ "$output" = "They pass." ]
  mv .raider/sessions/*.jsonl ".raider/sessions/$SAMPLE.jsonl"

  model_says Because.
  echo '{"type":"message","role":"user","content":"Why?"}' >question.jsonl
  RAIDER_URL=$MODEL_URL run -0 --separate-stderr run_example man/raider-journal.1.md "history 3f2a"
  check 'any(.content == "Because.")'
  check '.[0].messages | map(.content[0].text) == ["Run the tests", "They pass.", "Why?"]' "$MODEL/1.json"
}

@test "the encoder takes a run, a journal and a bare engine" {
  install_sample '12,$d'
  model_says "They pass."
  model_says Hello.

  run -0 --separate-stderr run_example man/raider-encode.1.md --stream-yaml

  has "$output" "response: They pass."
  has "$output" '"status": "completed"'
  [ "${lines[-1]}" = Hello. ]
}

@test "the trace looks as shown" {
  run -0 raider-encode --stream-json --trace <<'EOF'
{"type":"tool.call","call":"c1","name":"read_file","arguments":{"path":"src/main.c"},"time":1}
{"type":"tool.result","call":"c1","status":"succeeded","time":1.001}
{"type":"tool.call","call":"c2","name":"bash","arguments":{"command":"make test"},"time":2}
{"type":"tool.result","call":"c2","status":"failed","time":5.4}
EOF
  [ "$(sed -n 's/^  //p' <<<"$output")" = "$(example man/raider-encode.1.md "make test")" ]
}

@test "a patch applies, from a run or from any command" {
  work_tree
  script <<<"$(writes file $'fixed\n')"
  run_example man/raider-checkpoint.1.md "Fix the typo"
  [ "$(<file)" = fixed ]

  printf 'format:\n\techo formatted >file\n' >Makefile
  run_example man/raider-checkpoint.1.md "raider-checkpoint copy" | git apply
  [ "$(<file)" = formatted ]
  [ -z "$(ls -A "$TMPDIR")" ]
}

@test "a replay passes, and fails as shown" {
  printf 'same\nthen\n' >file
  does "$(shell true; shell 'cat file')"
  mv .raider/sessions/*.jsonl ".raider/sessions/$SAMPLE.jsonl"
  run -0 run_example man/raider-checkpoint.1.md "replay 3f2a"

  printf 'same\nnow\n' >file
  run -1 run_example man/raider-checkpoint.1.md "replay 3f2a"
  [ "$output" = "$(example man/raider-checkpoint.1.md "call 2 differs")" ]
}
