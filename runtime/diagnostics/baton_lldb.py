"""lldb summaries for Objective-C objects, classes and selectors, real ivars, and a "po" command.

Only "po" runs code. The rest reads memory, so it works on core files and with a stripped runtime.
"""

from __future__ import annotations

import re
from typing import Callable, Iterator

import lldb  # type: ignore[import]

from baton_memory import Invalid, Memory

CATEGORY = "baton"
CALL_SECONDS = 10
NO_RESULT = 0x1001  # lldb's "error" for an expression of type void.


class LldbMemory(Memory):
    def __init__(self, target: lldb.SBTarget) -> None:
        self._target = target

    def word_size(self) -> int:
        return int(self._target.GetAddressByteSize())

    def is_big_endian(self) -> bool:
        return bool(self._target.GetByteOrder() == lldb.eByteOrderBig)

    def read_bytes(self, address: int, size: int) -> bytes:
        if not 0 <= address < lldb.LLDB_INVALID_ADDRESS:
            raise Invalid
        # The target, unlike the process, also reads the constants that a core file leaves out.
        place = self._target.ResolveLoadAddress(address)
        data = self._target.ReadMemory(place, size, lldb.SBError())
        if data is None or len(data) != size:
            raise Invalid
        return bytes(data)

    def address_of(self, symbol: str) -> int | None:
        for context in self._target.FindSymbols(symbol):
            address = context.symbol.addr.GetLoadAddress(self._target)
            if context.symbol.IsExternal() and address != lldb.LLDB_INVALID_ADDRESS:
                return int(address)
        return None

    def function_at(self, address: int) -> str | None:
        name: str | None = self._target.ResolveLoadAddress(address).symbol.name
        return name


def has_ivars(kind: lldb.SBType, _: object = None) -> bool:
    kind = kind.GetCanonicalType()
    if kind.GetTypeClass() == lldb.eTypeClassObjCObjectPointer:
        kind = kind.GetPointeeType()
    return bool(kind.GetTypeClass() == lldb.eTypeClassObjCInterface)


def is_object(kind: lldb.SBType, _: object = None) -> bool:
    kind = kind.GetCanonicalType()
    if kind.GetTypeClass() in (lldb.eTypeClassObjCObjectPointer, lldb.eTypeClassBlockPointer):
        return True
    return pointee_name(kind) in ("objc_object", "objc_class")


def is_selector(kind: lldb.SBType, _: object = None) -> bool:
    # To clang, SEL is a pointer to a built-in type that is also named SEL.
    pointee = kind.GetCanonicalType().GetPointeeType()
    return pointee_name(kind) == "objc_selector" or pointee.GetBasicType() == lldb.eBasicTypeObjCSel


def pointee_name(kind: lldb.SBType) -> str | None:
    kind = kind.GetCanonicalType()
    return str(kind.GetPointeeType().GetUnqualifiedType().name) if kind.IsPointerType() else None


def is_class(kind: lldb.SBType) -> bool:
    return pointee_name(kind) in ("Class", "objc_class")


def address_in(value: lldb.SBValue) -> int:
    # Not GetValueAsUnsigned(), which gives 0 for a block.
    if value.type.IsReferenceType():
        value = value.GetNonSyntheticValue().Dereference()
    return int(value.GetData().GetAddress(lldb.SBError(), 0))


def bracketed(describe: Callable[[int], str], address: int) -> str:
    try:
        return f"<{describe(address)}>"
    except Invalid:
        return "<invalid>"


def summarize(value: lldb.SBValue, with_address: bool) -> str:
    memory = LldbMemory(value.target)
    if (address := address_in(value)) == 0:
        return "nil"
    describe = memory.describe_class if is_class(value.type) else memory.describe_object
    text = bracketed(describe, address)
    return f"{address:#x} {text}" if with_address else text


def object_summary(value: lldb.SBValue, _: object) -> str:
    # lldb prints no address of its own for a block.
    return summarize(value, with_address=value.GetValue() is None)


def selector_summary(value: lldb.SBValue, _: object) -> str:
    address = address_in(value)
    return bracketed(LldbMemory(value.target).describe_selector, address) if address else "NULL"


class Ivars:
    """Ivars are placed at load time; lldb guesses their places from the ivars that it knows of."""

    def __init__(self, value: lldb.SBValue, _: object) -> None:
        self._value = value
        self._memory = LldbMemory(value.target)
        self._children: list[lldb.SBValue] = []

    def update(self) -> bool:
        kind = self._value.type.GetDereferencedType().GetCanonicalType()
        if kind.IsPointerType():
            kind, address = kind.GetPointeeType(), address_in(self._value)
        else:
            address = self._value.GetLoadAddress()
        try:
            offsets = self._memory.ivar_offsets(self._memory.read_word(address))
            self._children = list(self._ivars(kind, address, offsets))
        except Invalid:
            self._children = []
        return False  # Read them again at the next stop.

    def num_children(self) -> int:
        return len(self._children)

    def get_child_at_index(self, index: int) -> lldb.SBValue | None:
        return self._children[index] if 0 <= index < len(self._children) else None

    def get_child_index(self, name: str) -> int:
        return next((i for i, child in enumerate(self._children) if child.name == name), -1)

    def _ivars(
        self, kind: lldb.SBType, address: int, offsets: dict[tuple[str, str], int]
    ) -> Iterator[lldb.SBValue]:
        for base in kind.bases:
            yield from self._ivars(base.type, address, offsets)
        owner, next_bit = kind.GetUnqualifiedType().name, 0
        for field in kind.fields:
            if (offset := offsets.get((owner, field.name))) is None:
                continue
            if not field.is_bitfield:
                yield self._value.CreateValueFromAddress(field.name, address + offset, field.type)
            elif offsets.get((owner, ""), offset + 1) <= offset:
                # Nothing gives the width of a nameless bit-field, which shifts those after it.
                yield self._placeholder(field.name, "<bit-field>")
            else:
                # The runtime knows only the byte, which the previous bit-field may share.
                shift = next_bit % 8 if next_bit // 8 == offset else 0
                next_bit = 8 * offset + shift + field.bitfield_bit_size
                yield self._bit_field(field, address + offset, shift)

    def _placeholder(self, name: str, text: str) -> lldb.SBValue:
        kind = self._value.target.GetBasicType(lldb.eBasicTypeChar).GetArrayType(len(text))
        data = lldb.SBData.CreateDataFromCString(
            lldb.eByteOrderLittle, self._memory.word_size(), text
        )
        return self._value.CreateValueFromData(name, data, kind)

    def _bit_field(self, field: lldb.SBTypeMember, address: int, shift: int) -> lldb.SBValue:
        width = field.bitfield_bit_size
        raw = self._memory.read_bytes(address, (shift + width + 7) // 8)
        if self._memory.is_big_endian():
            shift = 8 * len(raw) - shift - width
        number = (int.from_bytes(raw, self._memory.byte_order()) >> shift) % (1 << width)
        if field.type.GetCanonicalType().GetTypeFlags() & lldb.eTypeIsSigned:
            number -= (number >> (width - 1)) << width
        data = lldb.SBData.CreateDataFromUInt64Array(
            lldb.eByteOrderLittle, self._memory.word_size(), [number % (1 << 64)]
        )
        return self._value.CreateValueFromData(field.name, data, field.type)


class CallFailed(Exception):
    """The process could not finish a call."""


def expression_options() -> lldb.SBExpressionOptions:
    options = lldb.SBExpressionOptions()
    options.SetIgnoreBreakpoints(True)
    options.SetUnwindOnError(True)
    options.SetTimeoutInMicroSeconds(CALL_SECONDS * 1_000_000)
    return options


class Messenger:
    """Calls the runtime by address and from C++, so that the frame's language does not matter."""

    def __init__(self, frame: lldb.SBFrame) -> None:
        self._frame = frame
        self._memory = LldbMemory(frame.thread.process.target)

    def description(self, receiver: int) -> str | None:
        pool = self._call("objc_autoreleasePoolPush")
        try:
            string = self._send(receiver, "debugDescription", "description")
            text = self._send(string, "UTF8String") if can_receive(self._memory, string) else 0
            return self._read_text(text) if text else None
        finally:
            self._call("objc_autoreleasePoolPop", pool)

    def _send(self, receiver: int, *names: str) -> int:
        """Sends the first of the messages that the receiver has. Gives 0 if it has none."""
        cls = self._memory.class_of(receiver)
        for name in names:
            selector = self._call("sel_registerName", name)
            # Only the low byte of a BOOL is defined.
            if self._call("class_respondsToSelector", cls, selector) & 0xFF:
                return self._call("objc_msgSend", receiver, selector)
        return 0

    def _call(self, function: str, *arguments: int | str) -> int:
        if (address := self._memory.address_of(function)) is None:
            raise CallFailed(f"the process has no symbol {function}")
        types = ", ".join("const void*" for _ in arguments)
        values = ", ".join(f'"{a}"' if isinstance(a, str) else f"(void*){a:#x}" for a in arguments)
        options = expression_options()
        options.SetLanguage(lldb.eLanguageTypeC_plus_plus)
        options.SetSuppressPersistentResult(True)
        call = f"((void* (*)({types})){address:#x})({values})"
        result = self._frame.EvaluateExpression(call, options)
        if result.error.Fail():
            raise CallFailed(result.error.GetCString())
        return int(result.GetValueAsUnsigned())

    def _read_text(self, address: int) -> str:
        text = bytearray()
        while True:
            # Aligned pieces never reach into the next page, which may not be mapped.
            start = address + len(text)
            piece, end, _ = self._memory.read_bytes(start, 256 - start % 256).partition(b"\0")
            text += piece
            if end:
                return text.decode(errors="replace")


def can_receive(memory: Memory, address: int) -> bool:
    try:
        return not memory.is_zombie(address)
    except Invalid:
        return False


def member(value: lldb.SBValue, name: str) -> lldb.SBValue:
    if not has_ivars(value.type):
        return value.GetChildMemberWithName(name)
    ivars = Ivars(value.GetNonSyntheticValue(), None)
    ivars.update()
    return ivars.get_child_at_index(ivars.get_child_index(name)) or lldb.SBValue()


def follow_path(frame: lldb.SBFrame, path: str) -> lldb.SBValue:
    """For core files, where lldb cannot evaluate Objective-C. Invalid unless it is like a->b.c."""
    first, *names = re.split(r"->|\.", path.strip())
    value = frame.FindVariable(first) or member(frame.FindVariable("self"), first)
    value = value or frame.thread.process.target.FindFirstGlobalVariable(first)
    for name in names:
        value = member(value, name)
    return value


def print_object(
    debugger: lldb.SBDebugger,
    expression: str,
    context: lldb.SBExecutionContext,
    result: lldb.SBCommandReturnObject,
    _: object,
) -> None:
    """Print an object's -debugDescription or -description. Syntax: po <expression>"""
    if not expression.strip():
        result.SetError("po needs an expression")
        return
    frame = context.frame
    options = expression_options()
    options.SetCoerceResultToId(True)  # For methods that the debug information does not declare.
    is_core = context.process.GetPluginName() in ("elf-core", "minidump")
    if not is_core or not (value := follow_path(frame, expression)):
        scope = frame or context.target or debugger.GetDummyTarget()
        value = scope.EvaluateExpression(expression, options)
    if value.error.Fail():
        if value.error.GetError() != NO_RESULT:
            result.SetError(str(value.error.GetCString()).removeprefix("error: "))
        return
    if not is_object(value.type):
        result.AppendMessage(str(value))
        return
    address = LldbMemory(context.target).referent(address_in(value))
    text = None
    if frame and not is_core and can_receive(LldbMemory(context.target), address):
        try:
            text = Messenger(frame).description(address)
        except (CallFailed, Invalid) as error:
            result.AppendWarning(f"no description: {str(error).removeprefix('error: ')}")
    if text is None:
        text = summarize(value, with_address=True)
    result.Print(text + "\n")


def __lldb_init_module(debugger: lldb.SBDebugger, _: object) -> None:
    # Ignores the result: on a second import, there is no alias left to remove.
    interpreter = debugger.GetCommandInterpreter()
    interpreter.HandleCommand("command unalias po", lldb.SBCommandReturnObject())
    here = __name__
    # Without the skip, a pointer to an id would be taken for an object.
    where = f"--category {CATEGORY} --skip-pointers --recognizer-function"
    summary = f"type summary add {where} --python-function"
    for command in (
        f"{summary} {here}.object_summary {here}.is_object",
        f"{summary} {here}.selector_summary {here}.is_selector",
        f"type synthetic add {where} --python-class {here}.Ivars {here}.has_ivars",
        f"type category enable {CATEGORY}",
        f"command script add --overwrite --completion-type variable-path -f {here}.print_object po",
    ):
        debugger.HandleCommand(command)
