"""Physical constants. Their values are CODATA's, as Pint has them."""

from dataclasses import dataclass

from agents.wolfram.engine.quantities import Quantity, pint_value
from agents.wolfram.engine.unit_names import units_of


@dataclass(frozen=True)
class Constant:
    symbol: str
    title: str
    pint_name: str
    units: str
    names: str  # a pattern

    @property
    def sure_symbol(self) -> str:
        """A symbol that cannot be taken for a variable or a unit, as c and g can."""
        return self.symbol if "_" in self.symbol else f"{self.symbol}_const"

    @property
    def value(self) -> Quantity:
        return pint_value(self.pint_name, units_of(self.units))


_OWN = r"(?:'?s)? (?:constant|number)"
_TABLE = [
    ("c", "the speed of light", "speed_of_light", "m s^-1", "speed of light"),
    ("ħ", "the reduced Planck constant", "dirac_constant", "J s", f"reduced planck{_OWN}|hbar"),
    ("h", "Planck's constant", "planck_constant", "J s", f"planck{_OWN}"),
    ("g", "standard gravity", "standard_gravity", "m s^-2", "standard gravity"),
    ("G", "the gravitational constant", "gravitational_constant", "N m^2 kg^-2",
     "gravitational constant"),
    ("R", "the gas constant", "molar_gas_constant", "J mol^-1 K^-1",
     "(?:ideal |molar |universal )?gas constant"),
    ("σ", "the Stefan-Boltzmann constant", "stefan_boltzmann_constant", "W m^-2 K^-4",
     f"stefan[ -]boltzmann{_OWN}"),
    ("k_B", "Boltzmann's constant", "boltzmann_constant", "J K^-1", f"boltzmann{_OWN}"),
    ("N_A", "Avogadro's constant", "avogadro_constant", "mol^-1", f"avogadro(?:{_OWN})?"),
    ("q_e", "the elementary charge", "elementary_charge", "coulomb", "elementary charge"),
    ("m_e", "the electron's mass", "electron_mass", "kg", "electron mass|mass of (?:an )?electron"),
    ("m_p", "the proton's mass", "proton_mass", "kg", "proton mass|mass of (?:a )?proton"),
    ("m_n", "the neutron's mass", "neutron_mass", "kg", "neutron mass|mass of (?:a )?neutron"),
    ("ε_0", "the vacuum permittivity", "vacuum_permittivity", "farad m^-1",
     "vacuum permittivity|permittivity of free space"),
    ("μ_0", "the vacuum permeability", "vacuum_permeability", "N A^-2",
     "vacuum permeability|permeability of free space"),
    ("k_e", "Coulomb's constant", "coulomb_constant", "N m^2 coulomb^-2", f"coulomb{_OWN}"),
    ("F_c", "Faraday's constant", "faraday_constant", "coulomb mol^-1", f"faraday{_OWN}"),
    ("R_inf", "the Rydberg constant", "rydberg_constant", "m^-1", f"rydberg{_OWN}"),
    ("a_0", "the Bohr radius", "bohr_radius", "m", "bohr radius"),
]  # fmt: skip
PHYSICAL = {row[0]: Constant(*row) for row in _TABLE}
BY_SYMBOL = PHYSICAL | {each.sure_symbol: each for each in PHYSICAL.values()}
