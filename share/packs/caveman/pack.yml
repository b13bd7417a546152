exclusive_group: persona
enabled_by_default: true
