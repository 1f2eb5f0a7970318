# shellcheck shell=bash
# What run-gdb and run-lldb share.

# strip_runtime LIBRARY: sets $stripped to a stripped copy, in a temporary $folder.
strip_runtime() {
  folder=$(mktemp -d "$PWD/debugger.XXXXXX")
  trap 'rm -rf "$folder"' EXIT
  stripped=$folder/$(basename "$1")
  strip -o "$stripped" "$1"
}

# expect OUTPUT PATTERN...: each pattern must match a whole line.
expect() {
  local line
  for line in "${@:2}"; do
    grep -qxE " *${line//ADDRESS/0x[0-9a-f]+},?" <<<"$1" && continue
    printf 'Expected the line\n  %s\nThe debugger printed:\n%s\n' "$line" "$1"
    exit 1
  done
}

# expect_values OUTPUT PATTERN...: the same, and the members of *values and *values->typed.
expect_values() {
  local lines
  mapfile -t lines <<'END'
object = ADDRESS <Widget>
typed = ADDRESS <Widget>
nothing = nil
class_as_object = ADDRESS <class Widget>
small = 0x0*2a1 <small Tiny>
unregistered_small = 0x0*2a2 <invalid>
zombie = ADDRESS <deallocated Widget>
heap_block = ADDRESS <_NSConcreteMallocBlock calling __test_values_block_invoke>
stack_block = ADDRESS <_NSConcreteStackBlock calling __test_values_block_invoke>
unmapped = 0x0*10 <invalid>
not_an_object = ADDRESS <invalid>
cls = ADDRESS <class Widget>
metaclass = ADDRESS <metaclass Widget>
not_a_class = ADDRESS <invalid>
selector = ADDRESS <@selector\(isKindOfClass:\)>
late_selector = ADDRESS <@selector\(made:atRunTime:\)>
not_a_selector = 0x0*10 <invalid>
unrelated = ADDRESS
indirect = ADDRESS
weak = ADDRESS <weak ADDRESS Widget>
cleared = ADDRESS <weak nil>
width = 640
part = ADDRESS <Widget>
END
  expect "$@" "${lines[@]}"
}
