"""The units that the engine knows. Pint knows far more, and would find one in almost any word."""

from dataclasses import dataclass

# Pint's name | shown for one, and for several | other spellings
_TABLE = """
picometer | pm | picometer picometre
angstrom | Å | angstrom
nanometer | nm | nanometer nanometre
micrometer | µm | um μm micrometer micrometre micron
millimeter | mm | millimeter millimetre
centimeter | cm | centimeter centimetre
meter | m | meter metre
kilometer | km | kms kilometer kilometre
inch | inch,inches | in
foot | foot,feet | ft
yard | yard,yards | yd yds
mile | mile,miles | mi
nautical_mile | nautical mile,nautical miles | nmi nauticalmile
astronomical_unit | au | astronomicalunit
light_year | light year,light years | ly lightyear
parsec | parsec,parsecs |
acre | acre,acres |
hectare | hectare,hectares | ha
decimeter | dm | decimeter decimetre
microliter | µL | uL μL microliter microlitre
milliliter | mL | ml cc milliliter millilitre
centiliter | cL | centiliter centilitre
deciliter | dL | deciliter decilitre
liter | L | l liter litre
teaspoon | US teaspoon,US teaspoons | tsp teaspoon
tablespoon | US tablespoon,US tablespoons | tbsp tablespoon
fluid_ounce | US fl oz | floz fluidounce
cup | US cup,US cups | cup
pint | US pint,US pints | pint
quart | US quart,US quarts | qt quart
gallon | US gallon,US gallons | gal gallon
imperial_pint | imperial pint,imperial pints | imperialpint ukpint
imperial_gallon | imperial gallon,imperial gallons | imperialgallon ukgallon
dalton | amu | Da dalton
microgram | µg | ug μg mcg microgram
milligram | mg | milligram
gram | g | gram gramme
kilogram | kg | kgs kilo kilogram kilogramme
metric_ton | tonne,tonnes | metricton
short_ton | short ton,short tons | shortton
ounce | oz | ounce
pound | lb | lbs pound
stone | stone | stone
nanosecond | ns | nanosecond
microsecond | µs | μs microsecond
millisecond | ms | millisecond
second | s | sec second
minute | min | min minute
hour | hour,hours | h hr hrs
day | day,days |
week | week,weeks | wk
fortnight | fortnight,fortnights |
month | month,months |
year | year,years | yr yrs
decade | decade,decades |
century | century,centuries |
degree_Celsius | °C | C celsius centigrade degC
degree_Fahrenheit | °F | F fahrenheit degF
kelvin | K | kelvin °K
degree | ° | deg degree
radian | rad | radian
knot | knot,knots |
newton | N | newton
kilonewton | kN | kilonewton
force_pound | lbf |
joule | J | joule
kilojoule | kJ | kilojoule
megajoule | MJ | megajoule
calorie | cal | calorie
kilocalorie | kcal | kilocalorie
electron_volt | eV | electronvolt
kiloelectron_volt | keV |
megaelectron_volt | MeV |
british_thermal_unit | BTU |
milliwatt | mW | milliwatt
watt | W | watt
kilowatt | kW | kilowatt
megawatt | MW | megawatt
gigawatt | GW | gigawatt
horsepower | hp | horsepower
pascal | Pa | pascal
hectopascal | hPa |
kilopascal | kPa | kilopascal
megapascal | MPa | megapascal
bar | bar | bar
millibar | mbar | millibar
atmosphere | atm | atmosphere
psi | psi |
mmHg | mmHg |
torr | torr |
millivolt | mV | millivolt
volt | V | volt
kilovolt | kV | kilovolt
ampere | A | amp ampere
milliampere | mA | milliamp
ohm | ohm,ohms | Ω
kiloohm | kΩ | kohm kiloohm
coulomb | coulomb,coulombs |
microcoulomb | µC | uC μC microcoulomb
nanocoulomb | nC | nanocoulomb
farad | farad,farads |
microfarad | µF | uF μF microfarad
nanofarad | nF | nanofarad
picofarad | pF | picofarad
tesla | tesla | tesla
hertz | Hz | hertz
kilohertz | kHz | kilohertz
megahertz | MHz | megahertz
gigahertz | GHz | gigahertz
terahertz | THz | terahertz
mole | mol | mole
millimole | mmol | millimole
bit | bit,bits |
kilobit | kbit | Kb kilobit
megabit | Mbit | Mb megabit
gigabit | Gbit | Gb gigabit
byte | byte,bytes |
kilobyte | kB | KB kb kilobyte
megabyte | MB | mb megabyte
gigabyte | GB | gb gigabyte
terabyte | TB | terabyte
kibibyte | KiB | kibibyte
mebibyte | MiB | mebibyte
gibibyte | GiB | gibibyte
tebibyte | TiB | tebibyte
"""

_OUT_OF_CASE = ("mm", "nm")  # MM and NM are lengths, although mM and Nm exist

Units = dict[str, int]  # Pint's names, and their powers

_COMPOUNDS: dict[str, Units] = {
    "mph": {"mile": 1, "hour": -1},
    "kph": {"kilometer": 1, "hour": -1},
    "kmh": {"kilometer": 1, "hour": -1},
    "mpg": {"mile": 1, "gallon": -1},
    "Wh": {"watt": 1, "hour": 1},
    "kWh": {"kilowatt": 1, "hour": 1},
    "MWh": {"megawatt": 1, "hour": 1},
    "mAh": {"milliampere": 1, "hour": 1},
    "Nm": {"newton": 1, "meter": 1},
    "M": {"mole": 1, "liter": -1},
    "molar": {"mole": 1, "liter": -1},
    "mM": {"millimole": 1, "liter": -1},
    "kbps": {"kilobit": 1, "second": -1},
    "Mbps": {"megabit": 1, "second": -1},
    "Gbps": {"gigabit": 1, "second": -1},
}


@dataclass(frozen=True)
class Label:
    one: str
    several: str


LABELS: dict[str, Label] = {}
_EXACT = dict(_COMPOUNDS)
for _row in _TABLE.strip().splitlines():
    _name, _shown, _others = (cell.strip() for cell in _row.split("|"))
    _labels = _shown.split(",")
    LABELS[_name] = Label(_labels[0], _labels[-1])
    _plurals = [f"{other}s" for other in _others.split() if len(other) > 2]
    _EXACT |= {spelling: {_name: 1} for spelling in [*_labels, *_others.split(), *_plurals]}


def unit_named(word: str) -> Units | None:
    """Case matters only where it tells units apart, as in mW and MW."""
    if word in _EXACT:
        return _EXACT[word]
    if len(word) == 1 or (len(word) == 2 and word.istitle() and word[0] == "M"):
        return None
    if word.lower() in _OUT_OF_CASE:
        return _EXACT[word.lower()]
    alike = [units for spelling, units in _EXACT.items() if spelling.lower() == word.lower()]
    return alike[0] if alike and all(units == alike[0] for units in alike) else None


def units_of(written: str) -> Units:
    """For the engine's own tables, which write units as "J mol^-1"."""
    parts = [part.partition("^") for part in written.split()]
    return {next(iter(_EXACT[unit])): int(power or 1) for unit, _, power in parts}
