site_name: feelbench
site_description: Measures how game controls feel across physics engines and frame rates
site_dir: build/site
use_directory_urls: false # So that the built site opens from a folder.
hooks: [bench/manual/site.py]

theme:
  name: material
  font: false # It would load them from another host.
  features: [content.code.copy, navigation.footer, navigation.indexes, navigation.tabs]
extra_css: [site.css]
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true }

validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn

nav:
  - Start:
      - README.md
      - start/install.md
      - start/tutorial.md
  - Concepts:
      - concepts/episodes.md
      - concepts/time.md
      - concepts/audit.md
      - concepts/engines.md
      - concepts/parts.md
      - concepts/glossary.md
  - Guides:
      - guides/audit.md
      - guides/games.md
      - guides/python.md
      - guides/plots.md
      - guides/captures.md
      - guides/viewer.md
      - guides/recordings.md
      - guides/own-scenarios.md
      - guides/levels.md
      - guides/controllers.md
      - guides/hero.md
      - guides/ci.md
      - guides/speed-gate.md
      - guides/tuning.md
      - guides/report.md
      - guides/environments.md
      - guides/players.md
      - guides/training.md
      - guides/benchmark.md
      - guides/datasets.md
      - guides/balance.md
      - guides/executors.md
      - guides/normal-maps.md
  - Scenarios:
      - scenarios/README.md
      - scenarios/jump.md
      - scenarios/movement.md
      - scenarios/swords.md
      - scenarios/duels.md
      - scenarios/matches.md
      - scenarios/tops.md
      - scenarios/arenas.md
      - scenarios/slices.md
      - scenarios/runner.md
      - scenarios/robots.md
      - scenarios/ropes.md
      - scenarios/caves.md
      - scenarios/engine-trials.md
      - scenarios/tasks.md
  - Findings:
      - findings/README.md
      - findings/games.md
      - findings/benchmark.md
      - findings/claims.md
      - findings/engines.md
      - findings/stepping.md
      - findings/jump.md
      - findings/movement.md
      - findings/swords.md
      - findings/duels.md
      - findings/tops.md
      - findings/normal-maps.md
      - findings/slices.md
      - findings/runner.md
      - findings/robots.md
      - findings/ropes.md
      - findings/learning.md
      - findings/performance.md
  - Reference:
      - reference/cli.md
      - reference/python.md
      - Parameters and metrics:
          - reference/scenarios/README.md
          - reference/scenarios/jump.md
          - reference/scenarios/course.md
          - reference/scenarios/chase.md
          - reference/scenarios/sword_swing.md
          - reference/scenarios/sword_clash.md
          - reference/scenarios/sword_duel.md
          - reference/scenarios/normals.md
          - reference/scenarios/wall_ride.md
          - reference/scenarios/top_battle.md
          - reference/scenarios/slice.md
          - reference/scenarios/gravity_runner.md
          - reference/scenarios/ragdoll.md
          - reference/scenarios/biped.md
          - reference/scenarios/rope.md
          - reference/scenarios/sword_match.md
          - reference/scenarios/grapple.md
          - reference/scenarios/seeded_course.md
          - reference/scenarios/engine_trial.md
          - reference/scenarios/platformer_task.md
          - reference/scenarios/runner_task.md
          - reference/scenarios/sword_task.md
          - reference/scenarios/top_task.md
          - reference/scenarios/biped_task.md
          - reference/scenarios/grapple_task.md
      - reference/scenario-files.md
      - reference/results.md
      - reference/drivers.md
      - reference/protocol.md
      - reference/benchmark.md
      - reference/limits.md
      - reference/compatibility.md
      - contributing.md
      - architecture.md
