encryptionsalt: v1:UsnFSaeQRfM=:v1:oGmSEuUbYC+ART0V:0ZgZmy+21zO8+3Whp0j2ueJb0JLdtw==
