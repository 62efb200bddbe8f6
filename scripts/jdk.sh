# shellcheck shell=bash
# Sourced by the other scripts: sets JAVA_HOME to a JDK 25 or later, or says how to get one.

is_recent_jdk() {
  [[ -x $1/bin/javac && -r $1/release && $(<"$1/release") =~ JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 25))
}

find_jdk() {
  local home on_path
  on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || true
  for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    if is_recent_jdk "$home"; then
      export JAVA_HOME=$home
      # As in scripts/start: the checkout's path need not be ASCII.
      [[ ! $(locale charmap 2>&1) =~ ANSI|locale: ]] || export LC_ALL=C.UTF-8
      return
    fi
  done
  echo "Overrelax needs a JDK 25 and found none. Install one (https://adoptium.net, or" >&2
  echo "'sdk install java 25-tem'), and set JAVA_HOME if it is in an unusual place." >&2
  return 1
}
