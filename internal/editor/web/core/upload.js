/**
 * Returns a file that the person has picked as the server takes it.
 * @param {File} file
 * @returns {Promise<import("./types.js").Upload>}
 */
export const uploadOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve({ name: file.name, data: String(reader.result).replace(/^[^,]*,?/, "") }),
      onerror: () => reject(reader.error),
    });
    reader.readAsDataURL(file);
  });
