target: "1.37"
