# The limits of raider-limits(7) on the clients of the ACP agent and of the Hall.
load ../lib/common
load ../lib/limits
load ../lib/acp
load ../lib/hall

setup() {
  common_setup
  capped
}

@test "an ACP client's prompts and results" {
  printf '%01000d\n' {1..31} >wide
  model_calls read_file '{"path":"wide"}'
  model_stalls
  acp_start
  new_session

  for _ in {1..18}; do prompt Go; done

  answered
  has "$output" "16 prompts are waiting"
  eventually grep -q "characters truncated" "$HEARD"
}

@test "an ACP client's sessions" {
  scripts
  acp_start --no-session

  for _ in {1..64}; do ask session/new "{\"cwd\":\"$ROOT\",\"mcpServers\":[]}"; done
  call session/new "{\"cwd\":\"$ROOT\",\"mcpServers\":[]}"

  has "$output" "64 sessions are open"
  exec 7>&-
  wait "$pid"
}

@test "the Hall's names, missions and clients" {
  run ! raider hall init --name "$(bytes 65)"
  [ ! -e .raider-hall.yml ]
  hall_config 'limits: {runs: 65}'
  refuses 3 64 raider hall start
  hall_config
  hall_start
  refuses 1 "1 MiB" raider hall spawn bjorn - < <(bytes $(((1 << 20) + 1)))

  run -0 /usr/bin/python3 -c 'import socket
links = [socket.socket(socket.AF_UNIX) for _ in range(129)]
for link in links:
    link.connect(".raider-hall.socket")
print(links[-1].recv(200))'
  has "$output" "128 clients already"
}
