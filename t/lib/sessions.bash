# Journals for the tests of sessions.

SAMPLE=20261028-091500-3f2a

# install_sample [SED_SCRIPT]: a journal in the format of release 0.504, as $JOURNAL. Its run r1 has
# an answer; then comes a /clear in line 12, and r2, which was killed during a call.
install_sample() {
  mkdir -p .raider/sessions
  JOURNAL=$ROOT/.raider/sessions/$SAMPLE.jsonl
  sed "${1-}" "${REPO?}/t/cases/journal-v1.jsonl" >"$JOURNAL"
}

# journal ID < LINES
journal() {
  mkdir -p .raider/sessions
  cat >".raider/sessions/$1.jsonl"
}

# says RUN ROLE TEXT: a message record
says() { echo "{\"type\":\"message\",\"run\":\"$1\",\"role\":\"$2\",\"content\":\"$3\"}"; }

# conversation N: the roles and texts of request N to the model, without the system prompt and
# the line that gives the time
conversation() {
  jq -r '.messages[] | select(.role != "system") | "\(.role): \(.content)"' "${MODEL?}/$1.json" |
    sed '/\[situation\]/{N;s/\[situation\].*\n//}'
}
