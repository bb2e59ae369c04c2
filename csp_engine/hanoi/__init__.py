"""The Towers of Hanoi, by recursion and by the general state search."""

from csp_engine.hanoi.comparison import Comparison, Trial, compare
from csp_engine.hanoi.methods import METHODS, Plan, plan
from csp_engine.hanoi.towers import Towers

__all__ = ["METHODS", "Comparison", "Plan", "Towers", "Trial", "compare", "plan"]
