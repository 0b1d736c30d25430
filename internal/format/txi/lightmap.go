package txi

// Lightmap is the text that the games' own lightmaps have.
const Lightmap = "islightmap 1\r\ncompresstexture 0\r\nmipmap 0\r\ndownsamplemax 0\r\n"
