# Two test hosts, alpha and beta, each with an sshd, and a client that reaches nothing but them.
# All three are namespaces without a name, which go away with their processes. A host has its own
# users, home (beneath $TMP) and /run, and its own throw-away key.

declare -gA namespace_of

# on MACHINE COMMAND...
on() { nsenter --net="/proc/${namespace_of[$1]}/ns/net" "${@:2}"; }

has_own_network() { [[ $(readlink "/proc/$1/ns/net") == net:* && ! /proc/$1/ns/net -ef /proc/$$/ns/net ]]; }

machine_start() {
  start unshare --net "${@:2}"
  disown
  namespace_of[$1]=${pid?}
  eventually has_own_network "$pid"
  on "$1" ip link set lo up
}

hosts_start() {
  SSH=$TMP/ssh OPENSSH=${INTEROP_CACHE?}/openssh
  mkdir "$SSH"
  ssh-keygen -q -t ed25519 -N '' -f "$SSH/key"
  executable "$SSH/bin/ssh" <<END
#!/bin/sh
printf '%s\n' "\$*" >>"$SSH/arguments"
exec "$OPENSSH/bin/ssh" -F "$SSH/config" "\$@"
END
  PATH=$SSH/bin:$PATH
  machine_start client sleep infinity
  host_start alpha 1
  host_start beta 2
}

# host_start NAME NUMBER
host_start() {
  local home=$TMP/$1 address=192.0.2.$((4 * $2 + 1))
  mkdir "$home"
  ssh-keygen -q -t ed25519 -N '' -f "$SSH/$1"
  echo "$address $(<"$SSH/$1.pub")" >>"$SSH/known"
  printf '%s\n' "Host $1" "HostName $address" "User tester" "IdentityFile $SSH/key" \
    "IdentitiesOnly yes" "UserKnownHostsFile $SSH/known" "BatchMode yes" >>"$SSH/config"
  printf '%s\n' "HostKey $SSH/$1" "AuthorizedKeysFile $SSH/key.pub" "StrictModes no" \
    "PasswordAuthentication no" "PidFile none" "SetEnv PATH=$BUILD/bin:/usr/bin:/bin NAME=$1" >"$SSH/$1.conf"
  printf '%s\n' "tester:*:0:0::$home:/bin/sh" "sshd:*:65534:65534::/:/bin/false" >"$SSH/$1.passwd"
  # shellcheck disable=SC2016
  machine_start "$1" --mount --pid --kill-child --mount-proc sh -ec '
    mount --bind "$1.passwd" /etc/passwd
    mount -t tmpfs none /run
    mount -t tmpfs none /var
    mkdir /var/empty /run/project
    exec "$2" -D -E "$1.log" -f "$1.conf"' - "$SSH/$1" "$OPENSSH/bin/sshd"

  on client ip link add name "to-$1" type veth peer name cable netns "${namespace_of[$1]}"
  on client ip address add "192.0.2.$((4 * $2 + 2))/30" dev "to-$1"
  on client ip link set "to-$1" up
  on "$1" ip address add "$address/30" dev cable
  on "$1" ip link set cable up
  eventually on client ssh "$1" true || { cat "$SSH/$1.log" && false; }
}

# Nobody is told: packets just stop arriving.
cut_off() { on "$1" ip link set cable down; }

# host_model NAME < SCRIPT: a scripted model on that host's loopback, and a stored key for it
host_model() {
  local folder=$TMP/$1/model
  mkdir "$folder" "$TMP/$1/.raider"
  cat >"$folder/script"
  start nsenter --net="/proc/${namespace_of[$1]}/ns/net" \
    /usr/bin/python3 -SE "$REPO/t/lib/model_server.py" "$folder" >"$folder/url"
  disown
  eventually test -s "$folder/url"
  printf '%s\n' "engine: openai" "model: scripted" "url: $(<"$folder/url")/v1" \
    "api_key: key-of-$1" >"$TMP/$1/.raider/config.yml"
}
