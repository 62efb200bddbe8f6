# shellcheck shell=sh
# What `sor spawn` runs on each host. It appends a call of start or stop.

# The folder is named after the host too, since hosts may share a home.
locate() {
  folder=${XDG_STATE_HOME:-$HOME/.local/state}/overrelax/$1/$(uname -n)
  pid=$(cat "$folder/solver.pid" 2>/dev/null)
}

# After a reboot the number may belong to any other process.
is_running() {
  grep -qF "$folder/solver.token" "/proc/$pid/cmdline" 2>/dev/null
}

start() {
  locate "$1"
  (umask 077 && mkdir -p "$folder" && printf '%s\n' "$2" >"$folder/new.token") &&
    mv "$folder/new.token" "$folder/solver.token" || exit
  sor=$3
  shift 3
  if is_running; then
    echo "already running as process $pid"
    exit
  fi
  [ ! -e "$folder/solver.log" ] || mv "$folder/solver.log" "$folder/solver.log.old"
  setsid "$sor" solver --join "$folder/solver.token" "$@" </dev/null >"$folder/solver.log" 2>&1 &
  pid=$!
  echo "$pid" >"$folder/solver.pid"
  # Long enough to catch a missing command or a wrong option.
  sleep 3
  if ! is_running; then
    tail -n 5 "$folder/solver.log"
    exit 1
  fi
  echo "started as process $pid, logging to $folder/solver.log"
}

stop() {
  locate "$1"
  if ! is_running; then
    echo "not running"
    exit
  fi
  kill "$pid"
  for _ in $(seq 450); do
    if ! is_running; then
      rm "$folder/solver.pid" "$folder/solver.token"
      echo stopped
      exit
    fi
    sleep 0.2
  done
  echo "process $pid is still handing its planes back"
  exit 1
}
