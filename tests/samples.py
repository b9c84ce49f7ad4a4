"""Small drafts, one for each verdict."""

FAIR = 'title "Füße → 4×4"\nsize 4\ngrid\n1234\n34..\n2.4.\n...1\nend\n'
MULTIPLE = "size 4\ngrid\n..34\n3412\n..43\n4321\nend\n"
BROKEN = "size 4\nodd r4c4\ngiven r1c3 4\ncage 7 r1c1 r1c2  # too much\ngiven r3c3 1\n"
FOGBOUND = FAIR + "fog lit r1c2 r2c1 r4c4\n"
LOOKAHEAD = """\
size 5
greater r1c1 r1c2
greater r1c3 r1c4
greater r1c5 r2c5
greater r2c1 r3c1
greater r2c3 r1c3
greater r2c5 r2c4
greater r3c1 r4c1
greater r3c4 r3c3
greater r4c2 r3c2
greater r5c2 r4c2
greater r5c5 r5c4
"""

DRAFTS = {
    "fair.puzzle": FAIR,
    "multiple.puzzle": MULTIPLE,
    "broken.puzzle": BROKEN,
    "fog.puzzle": FOGBOUND,
    "hard.puzzle": LOOKAHEAD,
    "typo.puzzle": "size 4\nbitclok r2c2 up\n",
    "apart.puzzle": "size 4\nwhite r1c1 r3c3\n",
}
