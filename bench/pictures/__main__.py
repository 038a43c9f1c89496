from checkout import ROOT
from pictures import audit, benchmark, engines, parts, plots, slices, swords, tops, viewer

FOLDER = ROOT / "docs" / "images"

for draw in (
    engines.engine_errors,
    slices.slice_errors,
    swords.clashes,
    swords.duel,
    tops.lit_normals,
    tops.ride_envelope,
    tops.battles,
):
    draw().savefig(FOLDER / f"{draw.__name__}.png", dpi=100, metadata={"Software": None})
viewer.photograph(FOLDER)
plots.draw_examples(FOLDER)
parts.draw_parts(FOLDER)
audit.draw_audit(FOLDER)
benchmark.draw_benchmark(FOLDER)
