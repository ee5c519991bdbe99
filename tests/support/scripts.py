"""Markup with exponents, subscripts and emoji, and its text: the same in the browser and from a file."""

SCRIPTS = {
    "4 × 10<sup>6</sup> cells": "4 × 10⁶ cells",
    "10<sup>−3</sup> g of CO<sub>2</sub> per m<sup>2</sup>": "10⁻³ g of CO₂ per m²",
    "2<sup><i>k</i>+1</sup> or <i>e</i><sup>x</sup>": "2^(k+1) or e^x",
    "T<sub>max</sub> of 10<sup>1.5</sup>": "T_(max) of 10^(1.5)",
    "the 4<sup>th</sup> pond<sup><a href='#n1'>1</a></sup>": "the 4th pond",
    "a <img alt='👍🏽' src='data:,'> for<img alt='A reed' src='data:,'> reeds": "a 👍🏽 for reeds",
}
