exclusive_group: persona
