# A real terminal: tmux on a socket of the test's own, with one window.

term() { tmux -u -S "${TMP?}/tmux" "$@"; }

teardown() {
  term kill-server 2>/dev/null || true
  common_teardown
}

# term_run SHELL_COMMAND: in a window of ${WIDTH:-80} by 24. When it has ended, its status is in
# $TMP/status, and `stty -g` from before and after it in $TMP/modes.
term_run() {
  rm -f "$TMP/status"
  term kill-session -t main 2>/dev/null || true
  # $SHELL would be the user's login shell, which may be nologin.
  printf '%s\n' 'set -s exit-empty off' 'set -g default-shell /bin/bash' >"$TMP/tmux.conf"
  term -f "$TMP/tmux.conf" new-session -d -s main -x "${WIDTH:-80}" -y 24 -c "$PWD" sh -c "
    trap : INT; stty -g >'$TMP/modes'; $1
    echo \$? >'$TMP/ended'; stty -g >>'$TMP/modes'; mv '$TMP/ended' '$TMP/status'; exec cat" 3>&-
}

# repl [OPTION...]: starts raider and waits for its prompt. Its process id is in $TMP/pid.
repl() {
  model_start
  term_run "sh -c 'echo \$\$ >$TMP/pid; exec raider $*'"
  shows '/help lists'
}

# dumb_repl [OPTION...]: the same with TERM=dumb.
dumb_repl() {
  model_start
  term_run "TERM=dumb raider $*"
  shows '/help lists'
  record_output
}

# From now on, the bytes that reach the terminal gather in $TMP/written.
record_output() { term pipe-pane "cat >'$TMP/written'"; }

# not COMMAND...: for `eventually`.
not() { ! "$@"; }

# screen [-e]: all that was shown, with the part that scrolled off; -e keeps the colours.
# shellcheck disable=SC2120
screen() { term capture-pane -p -S - "$@"; }

screen_has() { screen | grep -qF -- "$1"; }

# shows TEXT: waits for it.
shows() { eventually screen_has "$1" || { screen >&2 && return 1; }; }

cursor_row() {
  term capture-pane -p | sed -n "$(($(term display -p '#{cursor_y}') + 1))p"
}

cursor_row_is() { [ "$(cursor_row)" = "$1" ]; }

# at_row TEXT: waits until the cursor is on a row that reads just so.
at_row() { eventually cursor_row_is "$1" || { screen >&2 && return 1; }; }

is_idle() { cursor_row_is '❯' && ! screen | grep -qE '(thinking|writing|running|working)  [0-9]'; }

idles() { eventually is_idle || { screen >&2 && return 1; }; }

types() { term send-keys -l -- "$1"; }
presses() { term send-keys "$@"; }
enters() { types "$1" && presses Enter; }

# pastes < TEXT
pastes() { term load-buffer - \; paste-buffer -p; }

# exits STATUS: waits for the end, and checks that the terminal is as it was.
exits() {
  eventually test -s "$TMP/status"
  [ "$(cat "$TMP/status")" = "$1" ]
  [ "$(uniq "$TMP/modes" | wc -l)" = 1 ]
}

# heard N: waits for request N and prints its last message.
heard() { eventually test -e "${MODEL?}/$1.json" && model_heard "$1"; }
