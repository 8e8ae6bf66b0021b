#include "world/ruins/ruins.h"

#include "world/ruins/battlements.h"
#include "world/ruins/gate_ruin.h"
#include "world/ruins/target_ruins.h"
#include "world/ruins/tower_ruin.h"
#include "world/ruins/wall_ruin.h"

static void build_pieces(treb_piece_builder *builder) {
    switch (builder->assembly) {
    case TREB_STRUCTURE_GATE:
        treb_build_gate_ruin(builder);
        break;
    case TREB_STRUCTURE_WALL:
        treb_build_wall_ruin(builder);
        break;
    case TREB_STRUCTURE_TOWER:
        treb_build_tower_ruin(builder);
        break;
    case TREB_STRUCTURE_BARRELS:
        treb_build_barrels(builder);
        break;
    case TREB_STRUCTURE_STOREHOUSE:
        treb_build_storehouse(builder);
        break;
    default:
        if (builder->assembly < TREB_STRUCTURE_COUNT) {
            treb_build_shield_ruin(builder);
        } else {
            treb_add_battlement_pieces(builder, NULL, 0.0);
        }
    }
}

/// Excludes the intact solids of each structure from collision once it is breached.
static void exclude_breached_solids(treb_mesh *mesh) {
    treb_solid *solid = mesh->solids; // Solids and elements are both in index order.
    for (uint32_t i = 0; i < mesh->element_count; i++) {
        const treb_element *element = &mesh->elements[i];
        while (solid + 1 < mesh->solids + mesh->solid_count &&
               solid->indices.first < element->indices.first) {
            solid++;
        }
        if (solid->indices.first == element->indices.first &&
            element->tag.assembly < TREB_STRUCTURE_COUNT)
            solid->forbidden_bits = treb_get_breach_bit(element->tag.assembly);
    }
}

/// Makes solids of the pieces of `structure` that stand: before the collapse for a target that has
/// no intact solids, and after it for the others.
static void add_piece_solids(treb_mesh *mesh, const treb_ruins *ruins, treb_structure structure) {
    const treb_assembly *assembly = &ruins->assemblies[structure];
    const treb_breaches bit = treb_get_breach_bit(structure);
    const bool is_target = assembly->city_patch < 0;
    for (int i = 0; i < assembly->piece_count; i++) {
        const treb_ruin_piece *piece = &ruins->pieces[assembly->first_piece + i];
        const bool stays =
            piece->kind == TREB_RUIN_FRAGMENT && piece->collapse.style == TREB_MOTION_NONE;
        if (piece->surface.material == TREB_TEXTURE_BANNER) continue;
        if (!is_target && !stays && piece->kind != TREB_RUIN_HEAP) continue;
        // What stays of the gate is the masonry of its passage.
        const treb_hit hit =
            structure == TREB_STRUCTURE_GATE ? TREB_HIT_WALL : treb_structures[structure].hit;
        treb_mesh_add_solid(mesh, (treb_solid){piece->bounds, piece->indices, hit,
                                               TREB_BREACHES_REAL | (is_target ? 0 : bit),
                                               is_target ? bit : 0});
    }
}

static bool has_intact_elements(const treb_mesh *mesh, int assembly) {
    for (uint32_t i = 0; i < mesh->element_count; i++) {
        if (mesh->elements[i].tag.assembly == assembly) return true;
    }
    return false;
}

void treb_build_ruins(treb_mesh *mesh, treb_ruins *ruins) {
    ruins->assembly_count = TREB_STRUCTURE_COUNT + mesh->assembly_count;
    mesh->has_failed = mesh->has_failed || ruins->assembly_count > TREB_MAX_ASSEMBLIES;
    if (mesh->has_failed) return;
    exclude_breached_solids(mesh);
    treb_mesh_align_vertices(mesh);

    int city_patch_count = 0;
    for (int i = 0; i < ruins->assembly_count && !mesh->has_failed; i++) {
        treb_assembly *assembly = &ruins->assemblies[i];
        *assembly = (treb_assembly){
            .first_piece = ruins->piece_count,
            .indices.first = mesh->index_count,
            .city_patch = has_intact_elements(mesh, i) ? city_patch_count++ : -1,
        };
        build_pieces(&(treb_piece_builder){mesh, ruins, i, .first_vertex = mesh->vertex_count,
                                           .first_index = mesh->index_count});
        assembly->indices.count = mesh->index_count - assembly->indices.first;
        if (i < TREB_STRUCTURE_COUNT) add_piece_solids(mesh, ruins, i);
    }
}
