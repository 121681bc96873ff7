#!/usr/bin/env bash
# Takes the docs' pictures of the six modes. Run it from the top of the checkout.
set -euo pipefail
shot() { ${FIVEFOLD:-python3 run.py} shot "$1" --bot --seed "$2" --ticks "$3" --size 960x540 -o "docs/images/${1%/*}${4:-}.png" "${@:5}"; }

shot blocks/versus-hard 3 1500
shot builder/elephant 1 330
shot tiles/castle 1 40
shot zomzom/the-warlord 1 700
shot battle/ruins 1 24
shot siege/long-winter 1 2000
${FIVEFOLD:-python3 run.py} shot blocks/versus-match --players 4 --option bots=hard --bot --seed 2 --ticks 2400 \
    --size 960x540 -o docs/images/blocks-match.png
shot zomzom/the-warlord 1 700 -together --players 4
shot siege/two-castles 1 2500 -versus
