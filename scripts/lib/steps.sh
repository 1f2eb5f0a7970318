# shellcheck shell=bash
# Runs long jobs as named steps, whose output goes to the folder $logs.

fail() {
  echo "error: $*" >&2
  exit 1
}

# step NAME: runs the function NAME, and shows its output only if it fails.
step() {
  local log=${logs:?}/$1.log start=$SECONDS status
  printf '%-22s' "${1//_/ }"
  # As the left side of || the function would ignore set -e.
  set +e
  (
    set -e
    "$1"
  ) 2>&1 | tee "$log" | dots
  status=${PIPESTATUS[0]}
  set -e
  if ((status != 0)); then
    echo " failed"
    tail -n 40 "$log" >&2
    fail "the whole log is $log"
  fi
  echo " $((SECONDS - start)) s"
}

# A dot for every five seconds in which there was input.
dots() {
  local last=$SECONDS
  while read -r _; do
    if ((SECONDS - last >= 5)); then printf . && last=$SECONDS; fi
  done
}

# step_once RECORD INPUTS NAME...: runs the steps, unless RECORD says that they ran with these INPUTS.
step_once() {
  [[ ! -e $1 || $(<"$1") != "$2" ]] || return 0
  rm -f "$1"
  local name
  for name in "${@:3}"; do step "$name"; done
  echo "$2" >"$1"
}
