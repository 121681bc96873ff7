"""Battle: armies of robots fight in rounds on a grid."""
