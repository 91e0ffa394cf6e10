#include "offscreen.h"

#ifdef _WIN32
#include <windows.h>
#endif

#include <GL/gl.h>
#include <GL/glext.h>

#include <cstring>
#include <stdexcept>

#ifndef _WIN32
#include <EGL/egl.h>
#include <EGL/eglext.h>

#define LOOK_UP(type, name) reinterpret_cast<type>(eglGetProcAddress(name))

static void OpenContext() {
    auto queryDevices = LOOK_UP(PFNEGLQUERYDEVICESEXTPROC, "eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (queryDevices) queryDevices(16, devices, &count);
    for (int k = 0; k < count; k++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[k], nullptr);
        if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) continue;
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
        if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return;
    }
    throw std::runtime_error("no EGL device offers desktop OpenGL");
}
#else
#define LOOK_UP(type, name) reinterpret_cast<type>(reinterpret_cast<void (*)()>(wglGetProcAddress(name)))

// Not GLUT's window: that is shown as soon as it is made, and takes the keyboard.
static void OpenContext() {
    HDC device = GetDC(CreateWindowA("STATIC", "demo", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr));
    PIXELFORMATDESCRIPTOR format = {};
    format.nSize = sizeof format;
    format.nVersion = 1;
    format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL;
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    HGLRC context = wglCreateContext(device);
    if (!context || !wglMakeCurrent(device, context)) throw std::runtime_error("no driver offers OpenGL");
}
#endif

static Buffers wanted;
static GLuint renderbuffers[2];
static int width, height;

void OpenOffscreen(Buffers buffers) {
    OpenContext();
    wanted = buffers;
    auto genFramebuffers = LOOK_UP(PFNGLGENFRAMEBUFFERSPROC, "glGenFramebuffers");
    if (!genFramebuffers) throw std::runtime_error("the OpenGL driver has no framebuffer objects");

    GLuint framebuffer;
    genFramebuffers(1, &framebuffer);
    LOOK_UP(PFNGLBINDFRAMEBUFFERPROC, "glBindFramebuffer")(GL_FRAMEBUFFER, framebuffer);
    LOOK_UP(PFNGLGENRENDERBUFFERSPROC, "glGenRenderbuffers")(2, renderbuffers);
}

static void Attach(GLuint renderbuffer, GLenum attachment, GLenum format) {
    LOOK_UP(PFNGLBINDRENDERBUFFERPROC, "glBindRenderbuffer")(GL_RENDERBUFFER, renderbuffer);
    LOOK_UP(PFNGLRENDERBUFFERSTORAGEPROC, "glRenderbufferStorage")(GL_RENDERBUFFER, format, width, height);
    auto attach = LOOK_UP(PFNGLFRAMEBUFFERRENDERBUFFERPROC, "glFramebufferRenderbuffer");
    attach(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

void SizeOffscreen(int newWidth, int newHeight) {
    if (newWidth == width && newHeight == height) return;
    width = newWidth;
    height = newHeight;
    Attach(renderbuffers[0], GL_COLOR_ATTACHMENT0, wanted.colourBits == 16 ? GL_RGB565 : GL_RGBA8);
    Attach(renderbuffers[1], GL_DEPTH_ATTACHMENT, wanted.depthBits == 16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT24);
    auto status = LOOK_UP(PFNGLCHECKFRAMEBUFFERSTATUSPROC, "glCheckFramebufferStatus");
    if (status(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("the OpenGL driver refuses buffers of this size and depth");
    }
}

std::vector<unsigned char> ReadOffscreen() {
    size_t pixels = size_t(width) * height;
    std::vector<unsigned char> rgba(4 * pixels), rgb(3 * pixels);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    for (size_t row = 0; row < size_t(height); row++) {
        for (size_t column = 0; column < size_t(width); column++) {
            std::memcpy(&rgb[3 * (row * width + column)], &rgba[4 * ((height - 1 - row) * width + column)], 3);
        }
    }
    return rgb;
}
