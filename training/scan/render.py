"""Renders single squares in random styles, as training data for the board scanner."""

import io
import math
import random
from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

EMPTY, MAN, KING = range(3)
INPUT_SIZE = 32
# The side of a crop, in squares. It must equal CROP_SPAN in src/teaching/scan/classifier.c.
CROP_SPAN = 1.125
CELL = 80
CANVAS = 112
CENTER = CANVAS / 2
FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf")

Color = tuple[int, int, int]
Point = tuple[float, float]

BLACK: Color = (0, 0, 0)
WHITE: Color = (255, 255, 255)
GOLD: Color = (235, 190, 50)
PIECE_COLORS: list[Color] = [
    *[BLACK, (35, 35, 38), (65, 62, 62), WHITE, (240, 238, 230), (200, 30, 30)] * 2,
    *[(235, 215, 170), (90, 50, 25), (255, 0, 0), (140, 25, 25), (40, 70, 190), (185, 185, 190)],
]
SQUARE_COLORS: list[tuple[Color, Color]] = [
    ((181, 136, 99), (240, 217, 181)),
    ((110, 65, 35), (225, 190, 135)),
    ((50, 115, 70), (235, 228, 190)),
    ((25, 25, 25), (205, 35, 35)),
    ((110, 140, 170), (222, 227, 230)),
    ((150, 150, 150), WHITE),
    (BLACK, WHITE),
]
uniform = random.uniform


def has_chance(probability: float) -> bool:
    return random.random() < probability


def mix_colors(first: Color, second: Color, share: float) -> Color:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second))
    return red, green, blue


def draw_random_color() -> Color:
    return random.randrange(256), random.randrange(256), random.randrange(256)


def vary_color(color: Color) -> Color:
    return mix_colors(color, draw_random_color(), random.choice((0, 0, 0.08, 0.2)))


def get_luminance(color: Color) -> float:
    return 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]


def get_contrast_color(color: Color, strength: float) -> Color:
    return mix_colors(color, WHITE if get_luminance(color) < uniform(70, 130) else BLACK, strength)


@cache
def load_font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(name, size)


def draw_text(image: Image.Image, point: Point, text: str, size: float, color: Color) -> None:
    font = load_font(random.choice(FONTS[:2] if text > "\u2000" else FONTS), max(8, int(size)))
    ImageDraw.Draw(image).text(point, text, color, font, "mm")


def render_hatching(paper: Color) -> Image.Image:
    image = Image.new("RGB", (CANVAS, CANVAS), paper)
    draw = ImageDraw.Draw(image)
    period = random.randint(4, 14)
    width = max(1, round(period * uniform(0.15, 0.55)))
    ink = mix_colors(BLACK, paper, uniform(0, 0.4))
    for slope in random.choice(((1,), (-1,), (0,), (1, -1))):
        for offset in range(-CANVAS - random.randrange(period), 2 * CANVAS, period):
            draw.line((0, offset, CANVAS, offset + slope * CANVAS), ink, width)
    return image


def add_grain(image: Image.Image, strength: float) -> Image.Image:
    shape = random.choice(((2, 40), (40, 2), (4, 24), (24, 4), (6, 6), (2, 2), (48, 48)))
    noise = Image.fromarray(np.random.normal(0, strength, shape).astype(np.float32))
    grain = np.asarray(noise.resize(image.size, Image.Resampling.BILINEAR))[..., None]
    return Image.fromarray(np.clip(np.asarray(image) + grain, 0, 255).astype(np.uint8))


def add_veins(image: Image.Image) -> Image.Image:
    """Adds the blotches and thin lines of marble, leather or a worn print."""
    image = add_grain(add_grain(image, uniform(3, 14)), uniform(3, 14))
    draw = ImageDraw.Draw(image, "RGBA")
    ink = random.choice((WHITE, WHITE, BLACK))
    for _ in range(random.randint(2, 16)):
        points = [(uniform(0, CANVAS), uniform(0, CANVAS))]
        for _ in range(random.randint(1, 5)):
            points.append((points[-1][0] + uniform(-22, 22), points[-1][1] + uniform(-22, 22)))
        draw.line(points, (*ink, random.randint(15, 90)), random.randint(1, 4))
    return image


def render_background() -> tuple[Image.Image, Color]:
    """Returns a square among its neighbors, and its color."""
    dark, light = map(vary_color, random.choice(SQUARE_COLORS))
    if has_chance(0.2):
        dark = mix_colors(draw_random_color(), BLACK, uniform(0, 0.5))
        light = mix_colors(dark, WHITE, uniform(0.4, 0.9))
    tiles = [Image.new("RGB", (CANVAS, CANVAS), color) for color in (dark, light)]
    if has_chance(0.15):
        light = vary_color(WHITE)
        tiles = [render_hatching(light), Image.new("RGB", (CANVAS, CANVAS), light)]
        dark = mix_colors(light, BLACK, 0.35)
    color = dark
    if has_chance(0.3):
        color = light
        tiles.reverse()
    low, high = (CANVAS - CELL) // 2, (CANVAS + CELL) // 2
    mask = Image.new("L", (CANVAS, CANVAS))
    ImageDraw.Draw(mask).rectangle((low, 0, high - 1, CANVAS), 255)
    ImageDraw.Draw(mask).rectangle((0, low, CANVAS, high - 1), 255)
    ImageDraw.Draw(mask).rectangle((low, low, high - 1, high - 1), 0)
    image = Image.composite(tiles[1], tiles[0], mask)
    draw = ImageDraw.Draw(image, "RGBA")
    if has_chance(0.25):
        edges = [(0, 0, low, CANVAS), (high, 0, CANVAS, CANVAS), (0, 0, CANVAS, low)]
        draw.rectangle(random.choice([*edges, (0, high, CANVAS, CANVAS)]), draw_random_color())
    if has_chance(0.12):
        draw.rectangle((low, low, high - 1, high - 1), (*draw_random_color(), 110))
    if has_chance(0.25):
        line = random.choice((BLACK, BLACK, draw_random_color()))
        draw.rectangle((low - 1, low - 1, high, high), None, line, random.randint(1, 5))
    if has_chance(0.2):
        return add_veins(image), color
    return (add_grain(image, uniform(2, 14)) if has_chance(0.35) else image), color


def draw_square_markings(image: Image.Image, background: Color, is_empty: bool) -> None:
    """Draws a square's number, or the dot that marks a legal move."""
    ink = get_contrast_color(background, uniform(0.3, 1))
    number = str(random.randint(1, 32))
    if has_chance(0.3):
        x, y = (CENTER + random.choice((-1, 1)) * CELL * uniform(0.26, 0.38) for _ in range(2))
        draw_text(image, (x, y), number, CELL * uniform(0.15, 0.3), ink)
    elif is_empty and has_chance(0.2):
        draw_text(image, (CENTER, CENTER), number, CELL * uniform(0.25, 0.6), ink)
    if is_empty and has_chance(0.1):
        fill = (*random.choice((ink, draw_random_color())), random.randint(60, 255))
        ImageDraw.Draw(image, "RGBA").circle((CENTER, CENTER), CELL * uniform(0.06, 0.18), fill)


@dataclass
class DiscStyle:
    color: Color
    radius: float
    aspect: float
    thickness: float
    outline: Color
    outline_width: int
    rings: list[float]
    ring_color: Color
    tooth_count: int
    shading: float
    highlight: Point
    side_color: Color | None
    sheen: float

    def get_box(self, x: float, y: float, scale: float = 1) -> tuple[float, float, float, float]:
        width, height = self.radius * scale, self.radius * self.aspect * scale
        return x - width, y - height, x + width, y + height


def draw_disc_style(background: Color) -> DiscStyle:
    color = draw_random_color() if has_chance(0.12) else vary_color(random.choice(PIECE_COLORS))
    is_oblique = has_chance(0.4)
    outline = random.choice((BLACK, get_contrast_color(color, uniform(0.3, 1))))
    outline_width = random.choice((0, 1, 2, 2, 3, 4))
    if math.dist(color, background) < 55:
        outline, outline_width = (
            get_contrast_color(background, uniform(0.6, 1)),
            max(2, outline_width),
        )
    return DiscStyle(
        color=color,
        radius=CELL * uniform(0.3, 0.48),
        aspect=uniform(0.4, 0.95) if is_oblique else 1,
        thickness=CELL * uniform(0.07, 0.2) if is_oblique else random.choice((0, 0, uniform(1, 6))),
        outline=outline,
        outline_width=outline_width,
        rings=[uniform(0.25, 0.9) for _ in range(random.choice((0, 0, 1, 1, 2, 3, 4)))],
        ring_color=get_contrast_color(color, random.choice((uniform(0.1, 0.4), uniform(0.2, 1)))),
        tooth_count=random.choice((0, 0, 0, random.randint(12, 36))),
        shading=random.choice((0, uniform(0.05, 0.3), uniform(0.1, 0.7))),
        highlight=random.choice(((0, 0), (uniform(-0.5, 0.3), uniform(-0.55, 0)))),
        side_color=get_contrast_color(color, uniform(0.4, 1)) if has_chance(0.25) else None,
        sheen=uniform(30, 130) if has_chance(0.12) else 0,
    )


def draw_disc(image: Image.Image, x: float, y: float, style: DiscStyle) -> None:
    """Draws one checker whose top face is centered on (x, y)."""
    draw = ImageDraw.Draw(image, "RGBA")
    outline = (style.outline, style.outline_width)
    left, _, right, _ = style.get_box(x, y)
    if style.thickness:
        side = style.side_color or mix_colors(style.color, BLACK, min(0.45, style.shading * 1.5))
        draw.ellipse(style.get_box(x, y + style.thickness), side, *outline)
        draw.rectangle((left, y, right, y + style.thickness), side)
        for edge in (left + 1, right - 1) if style.outline_width else ():
            draw.line((edge, y, edge, y + style.thickness), *outline)
    draw.ellipse(style.get_box(x, y), mix_colors(style.color, BLACK, style.shading / 2), *outline)
    for step in range(1, 9 if style.shading else 0):
        shift = step / 9 * style.radius
        center = (x + style.highlight[0] * shift, y + style.highlight[1] * shift * style.aspect)
        share = style.shading * (step - 3) / 6
        shade = mix_colors(style.color, WHITE if share > 0 else BLACK, abs(share))
        draw.ellipse(style.get_box(*center, 0.98 - step / 9), shade)
    for degrees in range(0, 360 if style.sheen else 0, 10):
        wave = math.sin(math.radians(2 * degrees) + style.sheen)
        tint = (*(WHITE if wave > 0 else BLACK), int(abs(wave) * style.sheen))
        draw.pieslice(style.get_box(x, y, 0.95), degrees, degrees + 10, tint)
    for scale in style.rings:
        draw.ellipse(style.get_box(x, y, scale), None, style.ring_color, 1 + int(scale * 99) % 5)
    for tooth in range(style.tooth_count):
        angle = math.tau * tooth / style.tooth_count
        dx, dy = math.cos(angle) * style.radius, math.sin(angle) * style.radius * style.aspect
        if style.aspect == 1:
            draw.line((x + dx * 0.82, y + dy * 0.82, x + dx, y + dy), style.ring_color, 2)
        elif dy > 0:
            draw.line((x + dx, y + dy, x + dx, y + dy + style.thickness), style.ring_color, 1)


def draw_emblem(image: Image.Image, x: float, y: float, style: DiscStyle) -> None:
    """Draws what marks a king: a crown, a star or a letter."""
    draw = ImageDraw.Draw(image)
    contrast = get_contrast_color(style.color, uniform(0.3, 1))
    ink = random.choice((contrast, contrast, vary_color(GOLD), draw_random_color()))
    ink = ink if math.dist(ink, style.color) > 70 else contrast
    size = style.radius * uniform(0.48, 0.85)
    kind = random.choices(("crown", "star", "glyph", "letter"), (8, 3, 3, 2))[0]
    if kind == "glyph":
        draw_text(image, (x, y), random.choice("♔♕♚♛"), size * 2.3, ink)
    elif kind == "letter":
        draw_text(image, (x, y), random.choice("KKKKHD"), size * 2, ink)
    else:
        points = get_crown_points() if kind == "crown" else get_star_points()
        height = size * uniform(0.7, 1.05) * max(0.7, style.aspect)
        corners = [(x + px * size, y + py * height) for px, py in points]
        fill = random.choice((ink, ink, None))
        draw.polygon(
            corners, fill, BLACK if fill and has_chance(0.3) else ink, random.randint(2, 3)
        )
        for corner in corners[2::2] if kind == "crown" and has_chance(0.5) else ():
            draw.circle(corner, size * 0.13, ink)


def draw_ornament(image: Image.Image, x: float, y: float, style: DiscStyle) -> None:
    """Draws what a man may carry, as a bottle cap does: a spot, or a star too small for a king."""
    draw = ImageDraw.Draw(image)
    ink = get_contrast_color(style.color, uniform(0.4, 1))
    if has_chance(0.6):
        draw.ellipse(style.get_box(x, y, uniform(0.15, 0.6)), ink)
    else:
        size = style.radius * uniform(0.2, 0.38)
        draw.polygon([(x + px * size, y + py * size) for px, py in get_star_points()], ink)


def get_crown_points() -> list[Point]:
    steps = 2 * random.choice((3, 3, 4, 5, 5)) - 2
    base, valley, arch = uniform(0.55, 1), uniform(-0.25, 0.3), uniform(0, 0.4)
    xs = [2 * step / steps - 1 for step in range(steps + 1)]
    top = [(x, valley if step % 2 else -0.8 + arch * abs(x)) for step, x in enumerate(xs)]
    return [(base, 0.7), (-base, 0.7), *top]


def get_star_points() -> list[Point]:
    steps, inner = 2 * random.choice((4, 5, 5, 6, 8)), uniform(0.35, 0.55)
    polar = [(math.tau * step / steps, inner if step % 2 else 1) for step in range(steps)]
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle, radius in polar]


def draw_piece(image: Image.Image, background: Color, is_king: bool) -> Color:
    style = draw_disc_style(background)
    is_stacked = is_king and has_chance(0.65 if style.aspect < 1 else 0.15)
    lift = max(style.thickness * uniform(1, 1.4), CELL * uniform(0.11, 0.18)) if is_stacked else 0
    slide = lift * random.choice((0, 0, 0, 0.7, -0.7)) if style.aspect == 1 else 0
    height = 2 * style.radius * style.aspect + style.thickness + lift
    style.radius *= min(1, CELL * uniform(0.95, 1.08) / height)
    x = CENTER + random.gauss(0, 1.5) - slide / 2
    y = CENTER + random.gauss(0, 1.5) - style.thickness / 2 + lift * uniform(0.2, 0.6)
    y += uniform(0, 8) if style.aspect < 0.7 else 0
    if has_chance(0.4):
        shadow = Image.new("L", image.size)
        box = style.get_box(x + uniform(-1, 5), y + style.thickness + uniform(0, 5))
        ImageDraw.Draw(shadow).ellipse(box, random.randint(50, 200))
        image.paste(BLACK, mask=shadow.filter(ImageFilter.BoxBlur(uniform(0, 3))))
    if has_chance(0.1):
        halo = random.choice((WHITE, WHITE, draw_random_color()))
        box = style.get_box(x, y + style.thickness / 2, uniform(1.06, 1.2))
        ImageDraw.Draw(image).ellipse(box, halo)
    if is_stacked and (style.shading < 0.15 or style.aspect == 1):
        style.outline = get_contrast_color(style.color, uniform(0.4, 1))
        style.outline_width = max(2, style.outline_width)
    draw_disc(image, x, y, style)
    if is_stacked:
        x, y = x + slide, y - lift
        draw_disc(image, x, y, style)
    if is_king and (not is_stacked or has_chance(0.3)):
        draw_emblem(image, x, y, style)
    elif has_chance(0.15):
        draw_ornament(image, x, y, style)
    return style.color


def degrade_image(image: Image.Image) -> Image.Image:
    """Crops with the locator's error, at a random resolution, focus and compression."""
    if has_chance(0.15):
        image = image.rotate(random.gauss(0, 3), Image.Resampling.BILINEAR)
    half = CELL * CROP_SPAN / 2 * uniform(0.96, 1.04)
    x, y = (CENTER + max(-7, min(7, random.gauss(0, 2.2))) for _ in range(2))
    size = random.choice((random.randint(18, 32), random.randint(28, 56), 64))
    box = (x - half, y - half, x + half, y + half)
    image = image.resize((size, size), Image.Resampling.BOX, box)
    if has_chance(0.15):
        image = image.filter(ImageFilter.GaussianBlur(uniform(0.3, size / 45)))
    if has_chance(0.3):
        buffer = io.BytesIO()
        image.save(buffer, "JPEG", quality=random.randint(35, 90))
        image = Image.open(buffer)
    return image.resize((INPUT_SIZE, INPUT_SIZE), Image.Resampling.BILINEAR)


def render_square() -> tuple[Image.Image, int, Color]:
    """Returns a crop, its class, and the color of its piece."""
    label = random.choices((EMPTY, MAN, KING), (2, 4.5, 3.5))[0]
    image, background = render_background()
    draw_square_markings(image, background, label == EMPTY)
    color = BLACK if label == EMPTY else draw_piece(image, background, label == KING)
    if has_chance(0.04):
        start = (CENTER, CENTER) if has_chance(0.6) else (0, CANVAS)
        end = (CANVAS, random.choice((0, CANVAS)))
        arrow = (*draw_random_color(), random.randint(110, 220))
        ImageDraw.Draw(image, "RGBA").line((start, end), arrow, random.randint(6, 14))
    return degrade_image(image), label, color
