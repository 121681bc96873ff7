"""The names that release 1.0 had. A level of that time was free to use any other for a prefab of its own."""

COMPONENT_KEYS = """
    ammo auto_fire becomes blast bounty bullet caption charges chase climbs counts cover dash drops
    expires flair fuse gnaw gun health knockback lives pathfind perks pickup position resets roam robot
    safety salvage shape shoots solid spread sprite summons target team touch velocity walks
"""

_ZOMZOM = """
    a_zom adrenaline ammo_box bandages barrel barrel_blast barricade battery big_heart blast bouncer brute
    bullet charger crate dropped_ammo dropped_medkit exit exploder exploder_blast fast_seek_zom flame
    flamer g_zom generator gravestone gun_pickup hair_trigger hollow_points launcher machine_gun magnet
    mcon medkit mortar nest orb pellet pistol_bullet player queen queen_frenzied queen_spinning railgun
    ricochet riot_gear rocket rocket_blast runner running_shoes s_zom sandbags second_barrel seek_zom
    shambler shoot_zom shotgun slug spawnling spitter splitter steel_core survivor tracer tree turret
    walker wall warlord warlord_angry warlord_raging weapon zom_bullet zombie
"""
_BATTLE = """
    archer bolt bomber cover medic repair robot scout shell tank wall water
"""
_SIEGE = """
    bruiser core creeper gem ghoul gold gunner line_blast lob lobber mason mortar_mix plodder power_cell
    quarry ram rampart sapper sapper_blast sentry sentry_bolt short_bullet siege_lord spare_parts sprinter
    stone trowel
"""

PREFAB_NAMES = {"zomzom": _ZOMZOM, "battle": _BATTLE, "siege": _ZOMZOM + _BATTLE + _SIEGE}
