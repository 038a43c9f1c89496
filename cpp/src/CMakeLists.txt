# Compiles a target's files in a batch for each folder.
function(feelbench_batch_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()

feelbench_layer(core
  SOURCES assets.cpp branch.cpp error.cpp hash.cpp input_file.cpp names.cpp parameter.cpp random.cpp
          delimited_text.cpp text.cpp thread_pool.cpp threads.cpp time_unit.cpp timing.cpp tree.cpp watch.cpp
  USES csv::csv nlohmann_json::nlohmann_json Threads::Threads)

feelbench_layer(controllers
  SOURCES arguments.cpp celeste_jump.cpp exact_jump.cpp in_the_dark_jumps.cpp jump_law.cpp pid.cpp
          rope_drift.cpp rope_path.cpp rope_tension.cpp smb_jump.cpp solid.cpp swing_weight.cpp
          sword_controller.cpp sword_tuning.cpp wrapping_rope.cpp)
# A game links it alone, so it may need no library. It takes only inline functions from core.
set_target_properties(feelbench_controllers PROPERTIES LINK_LIBRARIES "" INTERFACE_LINK_LIBRARIES "")
target_include_directories(feelbench_controllers PRIVATE ${PROJECT_BINARY_DIR}/layers/core)
target_compile_features(feelbench_controllers INTERFACE cxx_std_20)

feelbench_layer(level ABOVE core
  SOURCES contours.cpp ldtk.cpp level_file.cpp level_plan.cpp tile_data.cpp tiled.cpp tiled_xml.cpp
  USES nlohmann_json::nlohmann_json PkgConfig::pugixml PkgConfig::zlib PkgConfig::zstd)

feelbench_layer(physics ABOVE level
  SOURCES body_parts.cpp contacts.cpp convex.cpp engines.cpp geometry.cpp impact.cpp limits.cpp
          world.cpp world_joints.cpp world_parts.cpp world_queries.cpp
          box2d/fixtures.cpp box2d/joints.cpp bullet/planar_joints.cpp bullet/scenery_piece.cpp
          box2d/box2d_backend.cpp box2d/box2d_ray_targets.cpp box2d/crush_guard.cpp
          box2d/continuous_stage.cpp
          bullet/broad_phase.cpp bullet/bullet_backend.cpp bullet/bullet_ray_targets.cpp
          bullet/bullet_world3d.cpp bullet/impact_guard.cpp bullet/light_dispatcher.cpp
          bullet/planar_body.cpp bullet/planar_dynamics.cpp bullet/planar_hinge.cpp
          bullet/planar_motion.cpp bullet/planar_ray.cpp bullet/planar_solving.cpp
          bullet/solver.cpp
  USES box2d::box2d Bullet::dynamics)
# Each engine's headers stay in its own files.
feelbench_batch_by_folder(feelbench_physics)

feelbench_layer(clock ABOVE core
  SOURCES afterburner.cpp capframex_json.cpp capture.cpp device.cpp frame_source.cpp frame_times.cpp
          gfxinfo.cpp plain_column.cpp simulated_frames.cpp stepper.cpp tool_table.cpp
  USES nlohmann_json::nlohmann_json)

feelbench_layer(terrain ABOVE core
  SOURCES arena_tree.cpp compose.cpp dequantize.cpp heightmap.cpp jpeg.cpp level.cpp map_assets.cpp
          normal_map.cpp normal_options.cpp png.cpp relief.cpp sampler.cpp shapes.cpp spline.cpp
          stencil.cpp thin_plate.cpp workers.cpp
          bmp_tga.cpp exr.cpp heights.cpp image.cpp pgm.cpp raw.cpp tiff.cpp tiff_file.cpp
  USES hwy::hwy netpbm::netpbm PkgConfig::OpenEXR PkgConfig::spng PkgConfig::stb PkgConfig::tiff
       PkgConfig::turbojpeg)
# libnetpbm's header takes common words for its types and macros.
set_property(SOURCE terrain/pgm.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
# Highway includes these once for each instruction set.
set_property(SOURCE terrain/stencil.cpp terrain/thin_plate.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

feelbench_layer(stroke ABOVE core
  SOURCES camera.cpp checks.cpp circles.cpp fit.cpp gesture.cpp hits.cpp stroke_file.cpp
          stroke_table.cpp stroke_xml.cpp swept_surface.cpp
  USES hwy::hwy PkgConfig::pugixml)
set_property(SOURCE stroke/hits.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

feelbench_layer(scenario ABOVE physics
  SOURCES canvas.cpp conditions.cpp library_build.cpp registry.cpp seat.cpp trails.cpp)
# A plug-in's own copy of the library works on the program's objects, so their layouts must agree.
file(GLOB shared_headers CONFIGURE_DEPENDS ../include/feelbench/*.hpp physics/*.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shared_headers})
set(headers_hash "")
foreach(header IN LISTS shared_headers)
  file(SHA256 ${header} hash)
  string(SHA256 headers_hash ${headers_hash}${hash})
endforeach()
string(SUBSTRING ${headers_hash} 0 12 headers_hash)
set_property(SOURCE scenario/library_build.cpp
  PROPERTY COMPILE_DEFINITIONS FEELBENCH_BUILD="${PROJECT_VERSION}+${headers_hash}")

feelbench_layer(games ABOVE controllers scenario stroke terrain
  SOURCES builtin_scenarios.cpp
          blade/flock.cpp blade/gravity_runner.cpp blade/pen.cpp blade/ray_hits.cpp blade/runner.cpp
          blade/runner_bots.cpp blade/runner_view.cpp blade/slice.cpp blade/slicer.cpp
          blade/stroke_source.cpp blade/tunnel.cpp blade/tunnel_picture.cpp
          character/agility.cpp character/character.cpp
          character/character_skills.cpp character/feet.cpp
          character/figure.cpp character/footing.cpp
          character/ray_fan.cpp character/rolling.cpp
          engine/engine_trial.cpp engine/joint_rigs.cpp engine/contact_rigs.cpp
          platformer/builtin_tracks.cpp platformer/chase.cpp platformer/course.cpp
          platformer/course_judge.cpp platformer/jump.cpp platformer/jump_stage.cpp
          platformer/ray_bot.cpp platformer/seeded_track.cpp
          platformer/route_player.cpp platformer/stage_picture.cpp platformer/street.cpp
          platformer/level_track.cpp platformer/track.cpp platformer/with_law.cpp platformer/wrap_judge.cpp
          robot/belt.cpp robot/biped.cpp robot/bondshop.cpp robot/chain_rope.cpp robot/puppet.cpp
          robot/cave.cpp robot/cave_bot.cpp robot/cave_judge.cpp robot/cave_picture.cpp
          robot/cave_view.cpp robot/grapple.cpp robot/hook.cpp robot/rocks.cpp robot/seeded_cave.cpp
          robot/ragdoll.cpp robot/rope_judge.cpp robot/rope_layout.cpp
          robot/rope_swing.cpp robot/simbicon.cpp robot/skeleton.cpp
          robot/walker.cpp robot/walkway.cpp robot/whole_rope.cpp
          sword/approach.cpp sword/clash_judge.cpp sword/clash_settings.cpp sword/cut.cpp
          sword/duel_bots.cpp sword/duel_score.cpp sword/duel_view.cpp sword/duellist.cpp
          sword/fight.cpp sword/fight_guard.cpp sword/footwork.cpp sword/human.cpp
          sword/match_arena.cpp sword/match_score.cpp sword/moves.cpp sword/overlap.cpp
          sword/remains.cpp sword/sword.cpp sword/sword_clash.cpp sword/sword_duel.cpp
          sword/sword_match.cpp sword/sword_picture.cpp sword/sword_swing.cpp sword/tactics.cpp
          sword/tunnel_guard.cpp sword/yomi.cpp
          tasks/biped_bot.cpp tasks/biped_task.cpp tasks/flurry.cpp tasks/grapple_task.cpp tasks/platformer_task.cpp
          tasks/rival.cpp tasks/runner_task.cpp tasks/senses.cpp tasks/sword_pool.cpp
          tasks/sword_task.cpp tasks/task.cpp tasks/top_bot.cpp tasks/top_task.cpp
          tops/arena.cpp tops/arena_picture.cpp
          tops/baked_arena.cpp tops/battle_bots.cpp tops/battle_settings.cpp
          tops/normals.cpp tops/planar_top.cpp tops/rigid_top.cpp tops/top.cpp tops/top_battle.cpp
          tops/wall_probe.cpp tops/wall_ride.cpp)
# A batch to a family, so that a change to one leaves the others' objects in the cache.
feelbench_batch_by_folder(feelbench_games)

feelbench_layer(policy ABOVE scenario
  SOURCES arrays.cpp features.cpp matrix.cpp network.cpp policy_file.cpp trained_policy.cpp
  USES hwy::hwy nlohmann_json::nlohmann_json PkgConfig::minizip)
set_property(SOURCE policy/matrix.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

feelbench_layer(run ABOVE policy clock
  SOURCES batch.cpp episode.cpp earnings.cpp input_queue.cpp plan.cpp playback.cpp
          decision_log.cpp person.cpp players.cpp seating.cpp
          redraw.cpp script.cpp sweep.cpp episode_recorder.cpp input_log.cpp
          interpreted_sweep.cpp row_process.cpp trace_log.cpp usage.cpp
  USES Threads::Threads)
# In one batch, the calls that every frame makes are inlined.
set_target_properties(feelbench_run PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

feelbench_layer(learning ABOVE run
  SOURCES adam.cpp backward.cpp collector.cpp loss.cpp ppo.cpp rollout.cpp)

feelbench_layer(files ABOVE run
  SOURCES bundled_files.cpp csv_sink.cpp expectation.cpp sweep_request.cpp junit.cpp layout.cpp
          measures.cpp metadata.cpp output_file.cpp recording_file.cpp replay.cpp resume.cpp
          scenario_file.cpp scenario_folder.cpp table.cpp table_row.cpp own_code.cpp plugin_file.cpp
  USES nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus ${CMAKE_DL_LIBS})
set_property(SOURCE files/bundled_files.cpp PROPERTY COMPILE_DEFINITIONS
  FEELBENCH_EDITABLE_SCENARIOS="$<$<STREQUAL:${SKBUILD_STATE},editable>:${PROJECT_SOURCE_DIR}/scenarios>")
set_property(SOURCE files/metadata.cpp
  PROPERTY COMPILE_DEFINITIONS FEELBENCH_VERSION="${PROJECT_VERSION}")

# For programs, not libraries: see the file.
add_library(feelbench_idle_profiler OBJECT physics/box2d/idle_profiler.cpp)
target_link_libraries(feelbench_idle_profiler PRIVATE box2d::box2d)
