"""run.py MODEL CONSTANTS MODE: prints Storm's seconds to build and solve, and then its answer.

MODE is `sound`, or `exact` with its fastest solver for the model: `exact`, `lu` or `acyclic`.
"""

import sys
import time
from pathlib import Path

import stormpy
from stormpy import environments


def main(model: str, constants: str, mode: str) -> None:
    path = Path(__file__).with_name(f"{model}.prism")
    formula = path.read_text().split("// property: ")[1].splitlines()[0]
    environment = environments.sound() if mode == "sound" else environments.exact()
    kinds = environments.EquationSolverType
    solver = {"lu": kinds.EIGEN, "acyclic": kinds.ACYCLIC}.get(mode)
    if solver is not None:
        environment.solver().set_linear_equation_solver_type(solver)

    start = time.process_time()
    program = stormpy.parse_prism_program(str(path))
    properties = stormpy.parse_properties(formula, program)
    program, properties = stormpy.instantiate_constants(program, constants, properties)
    built = stormpy.build_model[float if mode == "sound" else stormpy.Rational](program, properties)
    result = stormpy.model_checking(
        built, properties[0], only_initial_states=True, environment=environment
    )
    print(time.process_time() - start, result[built.initial_states[0]].value)


if __name__ == "__main__":
    main(*sys.argv[1:])
