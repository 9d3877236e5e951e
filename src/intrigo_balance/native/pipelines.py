"""Whole-program compilation, which is several times quicker here than Numba's own way.

Numba optimises every function and turns it into machine code, and does so again inside each caller. No kernel is ever
called from Python, so here a kernel stops at LLVM's intermediate code, and only an `Entry` is linked and optimised.
This leans on Numba's internals, which is why `pyproject.toml` caps its version.
"""

import functools
from typing import Any

from llvmlite.binding import Linkage
from numba.core import ir, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import LoweringPass, register_pass
from numba.core.typed_passes import IRLegalization
from numba.core.types.containers import BaseTuple

# Numba describes a function's arguments in every pass, and a record has hundreds of fields.
types.Record.__repr__ = functools.cache(types.Record.__repr__)  # type: ignore[method-assign]
# For what kernels do not use: `with`, closures, literal types, expressions of whole arrays, and parallel loops.
_NEEDLESS_PASSES = {
    "WithLifting", "InlineClosureLikes", "InlineInlinables", "RewriteSemanticConstants", "FindLiterallyCalls",
    "LiteralUnroll", "LiteralPropagationSubPipelinePass", "NopythonRewrites", "DumpParforDiagnostics",
}  # fmt: skip


class _NoMachineCode:
    """Numba's code generator, for a library that it never gets to see."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: object) -> None:
        """Only code that handles Python objects reads its environment."""


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    attributes: tuple[str, ...] = ("noinline",)

    @property
    def codegen(self) -> _NoMachineCode:
        return _NoMachineCode(self._codegen)

    def add_ir_module(self, module: Any) -> None:
        # Marked before LLVM parses them: afterwards, older llvmlite would mark the return value instead.
        for function in module.functions:
            if not function.is_declaration and function.linkage in ("", "external"):
                for attribute in self.attributes:
                    function.attributes.add(attribute)
        super().add_ir_module(module)

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class _InlinedLibrary(_KernelLibrary):
    # Numba's own `forceinline` passes on to callees, and has them compiled a second time.
    attributes = ("alwaysinline",)


class _RareLibrary(_KernelLibrary):
    attributes = ("noinline", "cold")


class _EntryLibrary(JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        libraries = list(dict.fromkeys(self._linking_libraries))
        for library in libraries:  # the list grows as callees are found
            if isinstance(library, _KernelLibrary):
                libraries += [each for each in dict.fromkeys(library._linking_libraries) if each not in libraries]
        # Numba's own helpers come last, since the linker drops those that nothing has asked for yet.
        self._linking_libraries: list[Any] = sorted(libraries, key=lambda each: not isinstance(each, _KernelLibrary))
        self._exported = {function.name for function in self._final_module.functions if not function.is_declaration}
        super().finalize()

    def _optimize_final_module(self) -> None:
        """Kernels are private to the entry, so that LLVM sees all their callers. It inlines only those marked so, and
        vectorises no loop: they run over four seats or a few rooms, where that only costs time.
        """
        for function in self._final_module.functions:
            if not function.is_declaration and function.name not in self._exported:
                function.linkage = Linkage.internal
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=False)
        passes.run(self._final_module, builder)


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndexes(LoweringPass):  # type: ignore[misc]
    """No kernel counts from the end of an array, so Numba's test for a negative index is only in the way."""

    _name = "intrigo_unsigned_indexes"

    def __init__(self) -> None:
        LoweringPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        for step, signature in list(state.calltypes.items()):
            is_indexing = isinstance(step, ir.SetItem) or (isinstance(step, ir.Expr) and step.op == "getitem")
            if is_indexing and isinstance(signature.args[0], types.Array):
                array, index, *value = signature.args
                del state.calltypes[step]
                state.calltypes[step] = signature.replace(args=(array, _unsigned(index), *value))
        return True


def _unsigned(index: Any) -> Any:
    if isinstance(index, BaseTuple):
        return BaseTuple.from_types([_unsigned(each) for each in index])
    return types.uintp if isinstance(index, types.Integer) else index


class KernelCompiler(Compiler):  # type: ignore[misc]
    _library_class: type = _KernelLibrary

    def define_pipelines(self) -> Any:
        self.state.library = self._library_class(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        self.state.library.enable_object_caching()
        (passes,) = super().define_pipelines()
        passes.passes = [each for each in passes.passes if each[0].__name__ not in _NEEDLESS_PASSES]
        passes.add_pass_after(_UnsignedIndexes, IRLegalization)
        passes.finalize()
        return [passes]


class InlinedCompiler(KernelCompiler):
    _library_class = _InlinedLibrary


class RareCompiler(KernelCompiler):
    _library_class = _RareLibrary


class EntryCompiler(KernelCompiler):
    _library_class = _EntryLibrary
