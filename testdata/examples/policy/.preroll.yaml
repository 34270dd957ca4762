cluster: [policies]
