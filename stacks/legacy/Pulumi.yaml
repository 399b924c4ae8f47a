name: plimsoll-legacy
description: An ordinary neglected program, which the policy pack refuses
runtime: nodejs
